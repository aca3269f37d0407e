// An example submission written for playmark.
// What is wrong: the loop in shoot() tests <= where it needs <, so a shot
// destroys up to four blocks. All four stages are otherwise right.

#include <math.h>
#include <stdio.h>

// One tall array holds everything. The visible map is rows TOP to BOTTOM.
#define WIDTH 15
#define TOP 150
#define BOTTOM 164
#define MAX_HITS 3

int world[BOTTOM + 1][WIDTH];
int gun = 7;

void display(void) {
    for (int r = TOP; r <= BOTTOM; r++) {
        for (int c = 0; c < WIDTH; c++) {
            printf("%d ", world[r][c]);
        }
        printf("\n");
    }
    for (int c = 0; c < gun; c++) {
        printf("  ");
    }
    printf("P\n");
}

int any_blocks(int from, int to) {
    for (int r = from; r <= to; r++) {
        for (int c = 0; c < WIDTH; c++) {
            if (world[r][c] != 0) return 1;
        }
    }
    return 0;
}

void boom(int at, int power) {
    for (int r = TOP; r <= BOTTOM; r++) {
        for (int c = 0; c < WIDTH; c++) {
            if (sqrt((r - at) * (r - at) + (c - gun) * (c - gun)) < power) {
                world[r][c] = 0;
            }
        }
    }
}

void shoot(void) {
    int hits = 0;
    for (int r = BOTTOM; r >= TOP && hits <= MAX_HITS; r--) {
        if (world[r][gun] >= 3) {
            boom(r, world[r][gun]);
            break;
        } else if (world[r][gun] != 0) {
            world[r][gun] = 0;
            hits++;
        }
    }
}

// Lift the marchers off, drop everything else, then put the marchers back.
void fall(int turn) {
    int lifted[BOTTOM + 1][WIDTH] = {{0}};
    for (int r = BOTTOM - 1; r >= 0; r--) {
        for (int c = 0; c < WIDTH; c++) {
            lifted[r][c] = r >= TOP && world[r][c] == 2;
            world[r + 1][c] = lifted[r][c] ? 0 : world[r][c];
            world[r][c] = 0;
        }
    }
    for (int r = TOP; r < BOTTOM; r++) {
        for (int c = 0; c < WIDTH; c++) {
            if (!lifted[r][c]) continue;
            if (turn % 2 == 0) world[r + 1][c] = 2;
            else if (turn % 4 == 1 && c < WIDTH - 1) world[r][c + 1] = 2;
            else if (turn % 4 == 3 && c > 0) world[r][c - 1] = 2;
            else world[r][c] = 2;
        }
    }
}

void swap(int r1, int c1, int r2, int c2) {
    int temp = world[r1][c1];
    world[r1][c1] = world[r2][c2];
    world[r2][c2] = temp;
}

// Like bubble sort: enough passes for a block to cross the whole map.
void blow(int way) {
    int up = way == 2 || way == 3;
    int across = way <= 2 ? -1 : 1;
    for (int pass = 0; pass < 2 * WIDTH; pass++) {
        for (int r = TOP + up; r <= BOTTOM; r++) {
            for (int c = 0; c < WIDTH; c++) {
                int c2 = c + across;
                if (c2 >= 0 && c2 < WIDTH && world[r - up][c2] == 0) {
                    swap(r, c, r - up, c2);
                }
            }
        }
    }
}

int main(void) {
    int lines = 0, r, c, len, type;
    printf("How many lines of stone? ");
    scanf("%d", &lines);
    printf("Enter lines of stone:\n");
    for (; lines > 0 && scanf("%d %d %d %d", &r, &c, &len, &type) == 4; lines--) {
        if (r >= -TOP && r <= BOTTOM - TOP && c >= 0 && len <= WIDTH - c) {
            for (int i = 0; i < len; i++) {
                world[TOP + r][c + i] = type;
            }
        }
    }
    display();

    int op, arg, turns = 0, flips = 0, storms = 0;
    while (scanf("%d", &op) == 1) {
        if (op == 1) {
            if (scanf("%d", &arg) != 1) break;
            if ((arg == 1 && gun < WIDTH - 1) || (arg == -1 && gun > 0)) gun += arg;
        } else if (op == 2) {
            shoot();
            if (!any_blocks(TOP, BOTTOM)) {
                display();
                printf("Game Won!\n");
                break;
            }
        } else if (op == 3) {
            if (any_blocks(BOTTOM, BOTTOM)) {
                display();
                printf("Game Lost!\n");
                break;
            }
            fall(turns);
            turns++;
        } else if (op == 4 && flips == 0) {
            for (int i = 0; TOP + i < BOTTOM - i; i++) {
                for (c = 0; c < WIDTH; c++) {
                    swap(TOP + i, c, BOTTOM - i, c);
                }
            }
            flips++;
        } else if (op == 5) {
            if (scanf("%d", &arg) != 1) break;
            if (storms == 0 && arg >= 1 && arg <= 4) blow(arg);
            storms++;
        }
        display();
    }
    return 0;
}
