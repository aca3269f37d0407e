// An example submission written for playmark.
// What is wrong: inBlast() tests <= where it needs <, so TNT also clears the
// cells exactly on its circle. All four stages are otherwise right.

#include <math.h>
#include <stdio.h>

#define SIZE 15
#define HIDDEN 150
#define AIR 0
#define WALKER 2
#define TNT 3

typedef struct {
    int at[SIZE][SIZE];
} Board;

int inside(int y, int x)
{
    return 0 <= y && y < SIZE && 0 <= x && x < SIZE;
}

int inBlast(int dy, int dx, int radius)
{
    double distance = sqrt(pow(dy, 2) + pow(dx, 2));
    return distance <= radius;
}

void printBoard(Board b, int me)
{
    for (int n = 0; n < SIZE * SIZE; n++)
        printf("%d %s", b.at[n / SIZE][n % SIZE], n % SIZE == SIZE - 1 ? "\n" : "");
    printf("%*c\n", me * 2 + 1, 'P');
}

/* Row of the block nearest the ground, or -1 if the board is clear. */
int lowestRow(Board b)
{
    int lowest = -1;
    for (int n = 0; n < SIZE * SIZE; n++)
        if (b.at[n / SIZE][n % SIZE] != AIR)
            lowest = n / SIZE;
    return lowest;
}

Board afterLaser(Board b, int me)
{
    int energy = 3;
    for (int y = SIZE - 1; y >= 0 && energy > 0; y--) {
        int hit = b.at[y][me];
        b.at[y][me] = AIR;
        if (hit != AIR)
            energy--;
        if (hit >= TNT) {
            for (int dy = -hit; dy <= hit; dy++)
                for (int dx = -hit; dx <= hit; dx++)
                    if (inside(y + dy, me + dx) && inBlast(dy, dx, hit))
                        b.at[y + dy][me + dx] = AIR;
            energy = 0;
        }
    }
    return b;
}

/* side is -1 or 1 when walkers go sideways, and 0 when they go down. */
Board afterShift(Board b, int incoming[SIZE], int side)
{
    Board out;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            int falling = y == 0 ? incoming[x] : b.at[y - 1][x];
            if (side != 0) {
                if (y > 0 && falling == WALKER)
                    falling = AIR;
                int arrives = inside(y, x - side) && b.at[y][x - side] == WALKER;
                int stuck = !inside(y, x + side) && b.at[y][x] == WALKER;
                if (arrives || stuck)
                    falling = WALKER;
            }
            out.at[y][x] = falling;
        }
    }
    return out;
}

Board afterFlip(Board b)
{
    Board out;
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            out.at[y][x] = b.at[SIZE - 1 - y][x];
    return out;
}

/* Each block moves one step for every gap between it and the edge. */
Board afterStorm(Board b, int dy, int dx)
{
    Board out = {{{AIR}}};
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            if (b.at[y][x] == AIR)
                continue;
            int gaps = 0;
            for (int k = 1; inside(y + k * dy, x + k * dx); k++)
                gaps += b.at[y + k * dy][x + k * dx] == AIR;
            out.at[y + gaps * dy][x + gaps * dx] = b.at[y][x];
        }
    }
    return out;
}

int main(void)
{
    Board board = {{{AIR}}};
    /* queue[n] comes in on shift number n; queue[0] stays empty. */
    int queue[HIDDEN + 1][SIZE] = {{AIR}};
    int me = SIZE / 2, shifts = 0, canFlip = 1, canStorm = 1, amount = 0;

    printf("How many lines of stone? ");
    scanf("%d", &amount);
    printf("Enter lines of stone:\n");
    for (int i = 0; i < amount; i++) {
        int y, x, run, block;
        if (scanf("%d %d %d %d", &y, &x, &run, &block) != 4)
            return 0;
        if (y < -HIDDEN || y >= SIZE || x < 0 || run > SIZE - x)
            continue;
        for (; run > 0; run--, x++) {
            if (y < 0)
                queue[-y][x] = block;
            else
                board.at[y][x] = block;
        }
    }
    printBoard(board, me);

    int sides[4] = {0, 1, 0, -1};
    int action, extra = 0;
    char *ending = NULL;
    while (ending == NULL && scanf("%d", &action) == 1) {
        if ((action == 1 || action == 5) && scanf("%d", &extra) != 1)
            break;
        if (action == 1 && (extra == 1 || extra == -1) && inside(0, me + extra))
            me += extra;
        if (action == 2) {
            board = afterLaser(board, me);
            if (lowestRow(board) == -1)
                ending = "Game Won!";
        }
        if (action == 3 && lowestRow(board) == SIZE - 1) {
            ending = "Game Lost!";
        } else if (action == 3) {
            int side = sides[shifts % 4];
            shifts++;
            board = afterShift(board, queue[shifts <= HIDDEN ? shifts : 0], side);
        }
        if (action == 4 && canFlip) {
            board = afterFlip(board);
            canFlip = 0;
        }
        if (action == 5 && canStorm) {
            if (extra == 1) board = afterStorm(board, 0, -1);
            if (extra == 2) board = afterStorm(board, -1, -1);
            if (extra == 3) board = afterStorm(board, -1, 1);
            if (extra == 4) board = afterStorm(board, 0, 1);
            canStorm = 0;
        }
        printBoard(board, me);
    }
    if (ending != NULL)
        puts(ending);
    return 0;
}
