/* Part of an example submission written for playmark. */
#ifndef CAVE_H
#define CAVE_H

#include <stdio.h>
void explore(FILE *file);

#endif
