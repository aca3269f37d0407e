/* Part of an example submission written for playmark. */
#include <stdio.h>
#include <stdlib.h>
#include "world.h"

/* One entry of the undo history. */
typedef struct { point_t player, snake; int took_lantern; } step_t;

world_t *world_load(const char *path) {
    FILE *in = fopen(path, "r");
    world_t *w = NULL;
    point_t p;

    if (in) {
        w = calloc(1, sizeof *w);
        w->sight = 3;
        fscanf(in, "%d %d %*d", &w->height, &w->width);
        w->cell = malloc(w->height * sizeof *w->cell);
        for (p.y = 0; p.y < w->height; p.y++) {
            w->cell[p.y] = malloc(w->width * sizeof(int));
            for (p.x = 0; p.x < w->width; p.x++) {
                int v = EMPTY;
                fscanf(in, "%d", &v);
                if (v == PLAYER) w->player = p;
                if (v == SNAKE) w->snake = p;
                w->cell[p.y][p.x] = (v == PLAYER || v == SNAKE) ? EMPTY : v;
            }
        }
        fclose(in);
    }
    return w;
}

/* Outside the map counts as wall. */
static int at(const world_t *w, point_t p) {
    int inside = p.x >= 0 && p.y >= 0 && p.x < w->width && p.y < w->height;
    return inside ? w->cell[p.y][p.x] : WALL;
}

/* Returns whether the player moved. */
int world_walk(world_t *w, int key) {
    point_t to = w->player;
    int dx = (key == 'd') - (key == 'a'), dy = (key == 's') - (key == 'w');
    int moved;

    to.x += dx;
    to.y += dy;
    moved = (dx || dy) && at(w, to) != WALL;
    if (moved) {
        step_t *step = malloc(sizeof *step);
        step->player = w->player;
        step->snake = w->snake;
        step->took_lantern = at(w, to) == LANTERN;
        stack_push(&w->past, step);
        if (step->took_lantern) {
            w->cell[to.y][to.x] = EMPTY;
            w->sight = 6;
        }
        w->player = to;
    }
    return moved;
}

/* Lists the free neighbours, clockwise from north, and picks one. */
void world_slither(world_t *w) {
    const int dx[] = {0, 1, 1, 1, 0, -1, -1, -1};
    const int dy[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    point_t options[8];
    int i, n = 0;

    for (i = 0; i < 8; i++) {
        point_t p = w->snake;
        p.x += dx[i];
        p.y += dy[i];
        if (at(w, p) == EMPTY) options[n++] = p;
    }
    if (abs(w->snake.x - w->player.x) < 2 && abs(w->snake.y - w->player.y) < 2)
        w->snake = w->player;
    else if (n > 0)
        w->snake = options[rand() % n];
}

void world_undo(world_t *w) {
    step_t *step = stack_pop(&w->past);

    if (step) {
        if (step->took_lantern) {
            w->cell[w->player.y][w->player.x] = LANTERN;
            w->sight = 3;
        }
        w->player = step->player;
        w->snake = step->snake;
        free(step);
    }
}

int world_won(const world_t *w) {
    return at(w, w->player) == GOLD;
}

int world_lost(const world_t *w) {
    return w->player.x == w->snake.x && w->player.y == w->snake.y;
}

void world_free(world_t *w) {
    int y;

    while (w->past) free(stack_pop(&w->past));
    for (y = 0; y < w->height; y++) free(w->cell[y]);
    free(w->cell);
    free(w);
}
