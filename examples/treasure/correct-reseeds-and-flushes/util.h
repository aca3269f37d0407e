/* Part of an example submission written for playmark. */
#ifndef UTIL_H
#define UTIL_H

void seedRandom(void);
int randomBetween(int low, int high);
char readKey(void);

#endif
