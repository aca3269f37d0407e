/* An example submission written for playmark.
 * What is wrong: the wall count is read as the first cell; the snake may step
 * on the lantern; undo does not put the lantern back; and it crashes with no
 * argument. */

#include <stdio.h>
#include "cave.h"

int main(int argc, char **argv) {
  FILE *file = argc > 2 || argv[1][0] == '-' ? NULL : fopen(argv[1], "r");
  if (argc > 2) printf("usage: treasure mapfile\n");
  else if (!file) printf("error: can't read that map\n");
  else {
    explore(file);
    fclose(file);
  }
  return 0;
}
