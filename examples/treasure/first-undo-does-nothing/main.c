/* An example submission written for playmark.
 * What is wrong: the state is saved after each move instead of before it, so
 * the first undo after a move changes nothing. */

#include <stdio.h>
#include "cave.h"

int main(int argc, char **argv) {
  FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
  if (argc != 2) printf("usage: treasure mapfile\n");
  else if (!file) printf("error: can't read that map\n");
  else {
    explore(file);
    fclose(file);
  }
  return 0;
}
