/* Part of an example submission written for playmark. */
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include "util.h"

void seedRandom(void)
{
    srand(time(NULL));
}

int randomBetween(int low, int high)
{
    return low + rand() % (high - low + 1);
}

/* Reads one key without echo or Enter, then puts the terminal back. */
char readKey(void)
{
    struct termios before, during;
    char key;

    tcgetattr(0, &before);
    during = before;
    during.c_lflag &= ~(ECHO | ICANON);
    tcsetattr(0, TCSAFLUSH, &during);
    key = getchar();
    tcsetattr(0, TCSAFLUSH, &before);
    return key;
}
