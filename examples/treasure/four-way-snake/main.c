/* An example submission written for playmark.
 * What is wrong: the snake never wanders diagonally. It still bites in all
 * eight directions. */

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
