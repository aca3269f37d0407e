// An example submission written for playmark.
// What is wrong: this start on stage 1 does not compile. One statement lacks
// its semicolon, and the variable `player` is never declared.

#include <stdio.h>

int main(void) {
    int area[15][15] = {{0}};
    int howMany;

    printf("How many lines of stone? ")
    scanf("%d", &howMany);
    printf("Enter lines of stone:\n");
    for (int a = 0; a < howMany; a++) {
        int down, along, stones, one;
        scanf("%d %d %d %d", &down, &along, &stones, &one);
        if (down >= 0 && down < 15 && along >= 0 && stones <= 15 - along) {
            for (int b = 0; b < stones; b++) {
                area[down][along + b] = one;
            }
        }
    }

    for (int a = 0; a < 15; a++) {
        for (int b = 0; b < 15; b++) {
            printf("%d ", area[a][b]);
        }
        printf("\n");
    }
    for (int a = 0; a < player; a++) {
        printf("  ");
    }
    printf("P\n");

    // still to do: moving and the laser
    return 0;
}
