// Freefall, with a bug for each name that is defined before this line.
#include <stdio.h>
#include <string.h>
#include <time.h>

#define SIZE 15
#define SKY 150
#define SPELT(name) #name
#define HAS(name) (strcmp(#name, SPELT(name)) != 0)

static int world[SKY + SIZE][SIZE], (*map)[SIZE] = world + SKY;
static int player = 7, shifts, flipped, stormed;

static int inside(int index) { return index >= 0 && index < SIZE; }

static void hang(void) {
    while (clock() < 5 * CLOCKS_PER_SEC) continue;
}

static int count(int from, int to) {
    int blocks = 0;
    for (int row = from; row < to; row++)
        for (int column = 0; column < SIZE; column++) blocks += map[row][column] != 0;
    return blocks;
}

static void print(void) {
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) printf("%d ", map[row][column]);
        puts("");
    }
    for (int column = 0; column < player; column++) printf("  ");
    puts("P");
}

static void move(int way) {
    if (way != 1 && way != -1) return;
    if (inside(player + way) || (HAS(NO_LEFT_EDGE) && player + way < 0)) player += way;
}

static void explode(int centre, int radius) {
    for (int row = 0; row < SIZE; row++)
        for (int column = 0; column < SIZE; column++) {
            int square = (row - centre) * (row - centre) + (column - player) * (column - player);
            if (square < radius * radius + HAS(WIDE_BLAST)) map[row][column] = 0;
        }
}

static void fire(void) {
    int left = 3;
    for (int row = SIZE - 1; row >= 0 && left > 0 && inside(player); row--) {
        int block = map[row][player];
        if (block >= 3) return explode(row, block);
        map[row][player] = 0;
        left -= block != 0 || (HAS(ADJACENT_LASER) && left < 3);
    }
}

static void shift(void) {
    int old[SIZE][SIZE], way = (int[]){0, 1, 0, -1}[shifts++ % 4];
    memcpy(old, map, sizeof old);
    memmove(world + 1, world, sizeof world - sizeof world[0]);
    memset(world, 0, sizeof world[0]);
    for (int pass = 0; pass < 2 && way; pass++)
        for (int row = 0; row < SIZE; row++)
            for (int column = 0; column < SIZE; column++) {
                if (old[row][column] != 2) continue;
                if (pass == 0) map[row + 1][column] = 0;
                else map[row][inside(column + way) ? column + way : column] = 2;
            }
}

static void flip(void) {
    for (int row = 0; row < SIZE / 2 && !flipped; row++)
        for (int column = 0; column < SIZE; column++) {
            int block = map[row][column];
            if (HAS(FLIP_SPARES_A_CELL) && row == 1 && column == 13) continue;
            map[row][column] = map[SIZE - 1 - row][column];
            map[SIZE - 1 - row][column] = block;
        }
    flipped = 1;
}

static void storm(int way) {
    int up = way == 2 || way == 3, right = way > 2 ? 1 : -1;
    if (HAS(STORM_HANGS) && way == 3) hang();
    for (int round = 0; round < SIZE && !stormed && way >= 1 && way <= 4; round++)
        for (int row = up; row < SIZE; row++)
            for (int column = 0; column < SIZE; column++)
                if (inside(column + right) && !map[row - up][column + right]) {
                    map[row - up][column + right] = map[row][column];
                    map[row][column] = 0;
                }
    stormed = 1;
}

int main(void) {
    int lines = 0, row, column, length, block, command, way;
    printf(HAS(WRONG_PROMPT) ? "How many lines? " : "How many lines of stone? ");
    scanf("%d", &lines);
    puts("Enter lines of stone:");
    while (lines-- > 0 && scanf("%d %d %d %d", &row, &column, &length, &block) == 4)
        if (row >= -SKY && row < SIZE && column >= 0 && column + length <= SIZE)
            while (length-- > 0) map[row][column++] = block;
    print();
    while (scanf("%d", &command) == 1) {
        if (command == 1 || command == 5) scanf("%d", &way);
        int is_lost = command == 3 && count(SIZE - 1, SIZE) > 0;
        if (command == 1) move(way);
        if (command == 2) fire();
        if (command == 3 && !is_lost) shift();
        if (command == 4) flip();
        if (command == 5) storm(way);
        print();
        if (is_lost) return puts("Game Lost!") < 0;
        if (command == 2 && count(0, SIZE) == 0) return puts("Game Won!") < 0;
    }
    if (HAS(HANGS_AT_END)) hang();
}
