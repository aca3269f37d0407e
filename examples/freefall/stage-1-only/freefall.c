// An example submission written for playmark.
// What is wrong: only stage 1 is done. Every line is stored as stone, lines
// above the map are dropped, the game never ends, and any command other than
// 1 and 2 just prints the map.

#include <stdio.h>

#define SIZE 15

void show(int grid[SIZE][SIZE], int pos) {
    int i = 0;
    while (i < SIZE) {
        int j = 0;
        while (j < SIZE) {
            printf("%d ", grid[i][j]);
            j++;
        }
        printf("\n");
        i++;
    }
    i = 0;
    while (i < pos) {
        printf("  ");
        i++;
    }
    printf("P\n");
}

int main(void) {
    int grid[SIZE][SIZE] = {{0}};
    int pos = 7;

    int n = 0;
    printf("How many lines of stone? ");
    scanf("%d", &n);
    printf("Enter lines of stone:\n");
    int r, c, len, val;
    while (n > 0 && scanf("%d %d %d %d", &r, &c, &len, &val) == 4) {
        // the whole line has to fit
        if (r >= 0 && r < SIZE && c >= 0 && len <= SIZE - c) {
            while (len > 0) {
                grid[r][c] = 1;
                c++;
                len--;
            }
        }
        n--;
    }
    show(grid, pos);

    int cmd;
    while (scanf("%d", &cmd) == 1) {
        if (cmd == 1) {
            int way;
            if (scanf("%d", &way) != 1) {
                return 0;
            }
            if (way == -1 && pos > 0) {
                pos--;
            } else if (way == 1 && pos < SIZE - 1) {
                pos++;
            }
        } else if (cmd == 2) {
            // shoot from the bottom up
            int hits = 0;
            int i = SIZE - 1;
            while (i >= 0 && hits < 3) {
                if (grid[i][pos] == 1) {
                    grid[i][pos] = 0;
                    hits++;
                }
                i--;
            }
        }
        show(grid, pos);
    }
    return 0;
}
