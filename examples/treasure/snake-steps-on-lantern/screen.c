/* Part of an example submission written for playmark. */
#define _POSIX_C_SOURCE 199309L
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include "screen.h"

static void line_mode(int on) {
    struct termios t;

    tcgetattr(0, &t);
    t.c_lflag = on ? t.c_lflag | ECHO | ICANON : t.c_lflag & ~(ECHO | ICANON);
    tcsetattr(0, TCSANOW, &t);
}

void screen_open(void) {
    line_mode(0);
    system("clear");
}

void screen_close(void) {
    line_mode(1);
}

void screen_pause(long ms) {
    struct timespec t;

    t.tv_sec = ms / 1000;
    t.tv_nsec = ms % 1000 * 1000000L;
    nanosleep(&t, NULL);
}

static char glyph(const world_t *w, int x, int y) {
    char c = " O@P~$"[w->cell[y][x]];

    if (x == w->player.x && y == w->player.y) c = 'P';
    if (x == w->snake.x && y == w->snake.y) c = '~';
#ifdef DARK
    if (abs(x - w->player.x) + abs(y - w->player.y) > w->sight) c = ' ';
    else if (c == ' ') c = '.';
#endif
    return c;
}

/* Draws over the previous frame, which flickers less than clearing. */
void screen_draw(const world_t *w) {
    int x, y;

    system("tput cup 0 0");
    puts("Snake Cave");
    for (y = -1; y <= w->height; y++) {
        for (x = -1; x <= w->width; x++) {
            int edge = x < 0 || y < 0 || x == w->width || y == w->height;
            printf("%c", edge ? '*' : glyph(w, x, y));
        }
        putchar('\n');
    }
    puts("P you   ~ snake   @ lantern   $ treasure   O wall");
    puts("[w/a/s/d] move   [u] undo");
}
