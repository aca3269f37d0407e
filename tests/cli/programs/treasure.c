/* A correct Treasure program, which each macro turns into another style or gives one fault. */
#define _DEFAULT_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#ifndef GLYPHS
#define GLYPHS " O@P~$*"
#endif
#ifndef WIDE
#define WIDE 6
#endif
enum { EMPTY, WALL, LANTERN, PLAYER, SNAKE, TREASURE, BORDER };
typedef struct { int row, column, snake_row, snake_column, lit; } Pieces;

static int map[60][60], rows, columns, moves;
static Pieces now, history[1000];

static int cell(int row, int column) {
#ifdef ONTO_BORDER
    if (row == now.row && column == now.column && (row != now.snake_row || column != now.snake_column)) return PLAYER;
#endif
    if (row < 1 || column < 1 || row > rows || column > columns) return BORDER;
    if (row == now.snake_row && column == now.snake_column) return SNAKE;
    if (row == now.row && column == now.column) return PLAYER;
    return map[row][column] == LANTERN && now.lit ? EMPTY : map[row][column];
}

static void draw(void) {
#ifndef NEVER_CLEARS
    printf("\033[H\033[2J");
#endif
#ifdef CHATTY
    printf("+--------------+\n| PIRATE QUEST |\n+--------------+\nMove %d: get eaten and you lose, find $ and you win\n", moves);
#endif
    for (int row = 0; row <= rows + 1; row++) {
#ifdef CHATTY
        printf("    ");
#endif
        for (int column = 0; column <= columns + 1; column++) {
            char glyph = GLYPHS[cell(row, column) % 7];
#ifdef DARK
            int seen = abs(row - now.row) + abs(column - now.column) <= (now.lit ? WIDE : 3);
#ifndef HIDES_BORDER
            seen |= cell(row, column) == BORDER;
#endif
            glyph = !seen ? ' ' : glyph == ' ' ? '.' : glyph;
#endif
#ifdef SKIPS_WALL_COUNT
            if (cell(row, column) > BORDER) continue;
#endif
            printf("\033[3%dm%c\033[0m", 1 + cell(row, column), glyph);
        }
#ifdef CHATTY
        printf("   %s", row == 1 ? "P = you" : row == 2 ? "* = edge" : "");
#endif
        puts("");
    }
    printf("Key: ");
    fflush(stdout);
}

static int next_key(void) {
    char key = 0;
#if defined POLLS
    poll(&(struct pollfd){0, POLLIN, 0}, 1, -1);
#elif defined SPINS
    fcntl(0, F_SETFL, O_NONBLOCK);
    while (read(0, &key, 1) != 1) usleep(1000);
    return key;
#endif
    if (read(0, &key, 1) != 1) exit(1);
    return key;
}

static void move_snake(void) {
    if (abs(now.row - now.snake_row) <= 1 && abs(now.column - now.snake_column) <= 1) {
#ifndef NEVER_BITES
        now.snake_row = now.row, now.snake_column = now.column;
#endif
        return;
    }
#ifdef FOUR_WAYS_FOR_EVER
    for (;;) {
#else
    for (int tries = 0; tries < 1000; tries++) {
#endif
        int row = now.snake_row + rand() % 3 - 1, column = now.snake_column + rand() % 3 - 1;
#ifdef NEVER_UP_LEFT
        if (row < now.snake_row && column < now.snake_column) continue;
#endif
#ifdef FOUR_WAYS_FOR_EVER
        if (row != now.snake_row && column != now.snake_column) continue;
#endif
#ifdef GIVES_UP
        if (cell(row, column) != EMPTY && cell(row, column) != SNAKE) return;
#endif
        if (cell(row, column) != EMPTY) continue;
        now.snake_row = row, now.snake_column = column;
        return;
    }
}

int main(int count, char **words) {
    FILE *file = count == 2 ? fopen(words[1], "r") : NULL;
    if (!file || fscanf(file, "%d %d", &rows, &columns) != 2) return puts("Give one map file.") < 0;
#ifndef SKIPS_WALL_COUNT
    fscanf(file, "%*d");
#endif
    for (int row = 1; row <= rows; row++)
        for (int column = 1; column <= columns && fscanf(file, "%d", &map[row][column]) == 1; column++) {
            if (map[row][column] == PLAYER) now.row = row, now.column = column, map[row][column] = EMPTY;
            if (map[row][column] == SNAKE) now.snake_row = row, now.snake_column = column, map[row][column] = EMPTY;
        }
    struct termios mode;
    tcgetattr(0, &mode);
    mode.c_lflag &= ~(ICANON | ECHO);
    tcsetattr(0, TCSANOW, &mode);
    srand(time(NULL));
    void *spare = malloc(1);
#ifdef LEAKS_ROWS
    for (int row = 0; row < rows; row++) spare = malloc(columns);
    spare = malloc(1);
#endif
#ifdef FIXED_START
    map[now.row][now.column] = PLAYER;
    now.row = 2, now.column = 6;
#endif
#ifdef STRAY_PLAYER
    map[1][1] = map[1][1] == EMPTY ? PLAYER : map[1][1];
#endif
#ifdef TITLE_PAGE
    puts("Press any key to begin");
    next_key();
#endif
#ifdef NO_BOARD
    while (next_key()) puts("You are in a maze.");
#endif
    int won = 0, lost = 0, key = 0;
    while (!won && !lost && moves < 1000) {
#ifdef UNDO_NOT_DRAWN
        if (key != 'u')
#endif
        draw();
        key = next_key();
        int down = (key == 's') - (key == 'w'), right = (key == 'd') - (key == 'a');
#ifdef KEYS_SWAPPED
        down = -down;
#endif
        int ahead = cell(now.row + down, now.column + right);
#ifdef CRASHES_ON_EMPTY_UNDO
        if (key == 'u' && !moves) *(volatile int *)0 = 0;
#endif
#ifndef NO_UNDO
        if (key == 'u' && moves) now = history[--moves];
#endif
#ifdef ONE_UNDO
        if (key == 'u') moves = 0;
#endif
#ifdef ONTO_BORDER
        if (ahead == BORDER) ahead = EMPTY;
#endif
        if (!(down || right) || ahead == WALL || ahead == BORDER) continue;
#ifdef SNAKE_BLOCKS
        if (ahead == SNAKE) continue;
#endif
        history[moves++] = now;
#ifdef LEAKS_MOVES
        spare = malloc(24);
#endif
        now.row += down, now.column += right, now.lit |= ahead == LANTERN;
        if (!(won = ahead == TREASURE)) move_snake();
        lost = now.row == now.snake_row && now.column == now.snake_column;
    }
    printf("\033[H\033[2J%s\n", won ? "Rich, and not eaten!" : "Oh no.");
#ifdef TITLE_PAGE
    puts(won ? "You win. Press any key" : "You lose. Press any key");
    next_key();
#endif
#ifdef CRASHES_AT_END
    *(volatile int *)0 = 0;
#endif
    free(spare);
    return 0;
}
