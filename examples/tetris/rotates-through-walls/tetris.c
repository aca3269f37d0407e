// An example submission written for playmark.
// What is wrong: a turn is checked against the floor and the stored blocks but
// not the side walls, so a piece can turn out through a wall. It does no bonus item.

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { int row, col; } Point;
typedef struct { char name; int side; Point block[4], box; } Piece;
typedef struct {
    int width, height, size, score, dealt;
    long long random;
    bool falling, show_size;
    char order[4096];
    int cell[41][32]; // 0 is empty. During a cascade, the number of the block's group.
    Piece piece;
} Game;

#define EACH_CELL(g) for (int r = 0; r < g->height; r++) for (int c = 0; c < g->width; c++)

static const long long PRIME = 2147483647;
static const Piece PIECES[7] = {
    {'I', 4, {{1, 0}, {1, 1}, {1, 2}, {1, 3}}, {0, 0}}, {'O', 2, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}, {0, 0}},
    {'T', 3, {{0, 1}, {1, 0}, {1, 1}, {1, 2}}, {0, 0}}, {'S', 3, {{0, 1}, {0, 2}, {1, 0}, {1, 1}}, {0, 0}},
    {'Z', 3, {{0, 0}, {0, 1}, {1, 1}, {1, 2}}, {0, 0}}, {'J', 3, {{0, 0}, {1, 0}, {1, 1}, {1, 2}}, {0, 0}},
    {'L', 3, {{0, 2}, {1, 0}, {1, 1}, {1, 2}}, {0, 0}},
};

static Point block_at(const Piece *p, int i) {
    return (Point){p->box.row + p->block[i].row, p->box.col + p->block[i].col};
}

static bool between_walls(const Game *g, int col) { return col >= 0 && col < g->width; }

static bool collides(const Game *g, const Piece *p, bool with_walls) {
    for (int i = 0; i < 4; i++) {
        Point at = block_at(p, i);
        if (at.row >= g->height) return true;
        if (between_walls(g, at.col) ? g->cell[at.row][at.col] != 0 : with_walls) return true;
    }
    return false;
}

static bool slide(Game *g, int down, int across) {
    Piece p = g->piece;
    p.box.row += down;
    p.box.col += across;
    if (collides(g, &p, across != 0)) return false;
    g->piece = p;
    return true;
}

static void turn(Game *g) {
    Piece p = g->piece;
    for (int i = 0; i < 4; i++) p.block[i] = (Point){p.block[i].col, p.side - 1 - p.block[i].row};
    if (!collides(g, &p, false)) g->piece = p;
}

static void new_piece(Game *g) {
    g->random = g->random * 48271 % PRIME;
    char name = g->order[0] == 'r' ? PIECES[g->random % 7].name : g->order[g->dealt++ % strlen(g->order)];
    for (int i = 0; i < 7; i++)
        if (PIECES[i].name == name) g->piece = PIECES[i];
    g->piece.box.col = (g->width - g->piece.side) / 2;
}

static void paint(Game *g, int r, int c, int group) {
    if (r < 0 || !between_walls(g, c) || g->cell[r][c] != 1) return;
    g->cell[r][c] = group;
    for (int step = -1; step <= 1; step += 2) {
        paint(g, r + step, c, group);
        paint(g, r, c + step, group);
    }
}

static void cascade(Game *g) {
    bool resting[40 * 32] = {false};
    int groups = 2;
    EACH_CELL(g) if (g->cell[r][c] == 1) paint(g, r, c, groups++);
    for (int unsettled = groups - 2; unsettled > 0;) {
        int before = unsettled;
        EACH_CELL(g) {
            int group = g->cell[r][c];
            if (group && !resting[group] && (r == g->height - 1 || resting[g->cell[r + 1][c]])) {
                resting[group] = true;
                unsettled--;
            }
        }
        if (unsettled == before) EACH_CELL(g) {
            int from = g->height - 1 - r, group = g->cell[from][c];
            if (group && !resting[group]) g->cell[from + 1][c] = group, g->cell[from][c] = 0;
        }
    }
    EACH_CELL(g) g->cell[r][c] = g->cell[r][c] != 0;
}

static int empty_full_rows(Game *g) {
    int full = 0, count[40] = {0};
    EACH_CELL(g) if ((count[r] += g->cell[r][c]) == g->width) {
        memset(g->cell[r], 0, sizeof g->cell[r]);
        full++;
    }
    return full;
}

// Returns whether the game was reset.
static bool land(Game *g) {
    for (int i = 0; i < 4; i++) {
        Point at = block_at(&g->piece, i);
        if (between_walls(g, at.col)) g->cell[at.row][at.col] = 1;
    }
    for (int full; (full = empty_full_rows(g)) > 0; cascade(g)) g->score += full;
    new_piece(g);
    if (!collides(g, &g->piece, true)) return false;
    memset(g->cell, 0, sizeof g->cell);
    g->score = 0;
    return true;
}

static void print(const Game *g) {
    char picture[40][33] = {{0}};
    EACH_CELL(g) picture[r][c] = g->cell[r][c] ? 'x' : '.';
    for (int i = 0; i < 4; i++) {
        Point at = block_at(&g->piece, i);
        if (between_walls(g, at.col)) picture[at.row][at.col] = g->piece.name;
    }
    for (int r = 0; r < g->height; r++) puts(picture[r]);
    printf("score %d\n", g->score);
    if (g->show_size) printf("size %d canvas %dx%d\n", g->size, g->width * g->size, g->height * g->size);
}

int main(void) {
    Game game = {.falling = true, .random = 1}, *g = &game;
    char line[4200], key[16], value[4096];
    while (fgets(line, sizeof line, stdin) && sscanf(line, "%15s %4095s", key, value) == 2) {
        if (!strcmp(key, "width")) g->width = atoi(value);
        else if (!strcmp(key, "height")) g->height = atoi(value);
        else if (!strcmp(key, "size")) g->size = atoi(value);
        else if (!strcmp(key, "pieces")) strcpy(g->order, value);
        else if (!strcmp(key, "show")) g->show_size = !strcmp(value, "size");
        else if (!strcmp(key, "pile")) {
            EACH_CELL(g) g->cell[r][c] = r + 1 < g->height ? g->cell[r + 1][c] : value[c] == 'x';
        } else if (!strcmp(key, "seed")) {
            long long base = (strtoull(value, NULL, 10) % (PRIME - 1) + 1000003) % (PRIME - 1) + 1;
            for (int i = 0; i < 5; i++) g->random = g->random * base % PRIME;
        }
    }
    new_piece(g);
    print(g);
    while (fgets(line, sizeof line, stdin)) {
        bool reset = false;
        if (!strcmp(line, "tick\n")) reset = g->falling && !slide(g, 1, 0) && land(g);
        else if (!strcmp(line, "left\n")) slide(g, 0, -1);
        else if (!strcmp(line, "right\n")) slide(g, 0, 1);
        else if (!strcmp(line, "rotate\n")) turn(g);
        else if (!strcmp(line, "bigger\n") && g->size < 30) g->size += 5;
        else if (!strcmp(line, "smaller\n") && g->size > 10) g->size -= 5;
        else if (!strcmp(line, "up\n")) g->falling = false;
        else if (!strcmp(line, "down\n")) {
            while (g->falling && slide(g, 1, 0)) continue;
            g->falling = true;
        }
        print(g);
        if (reset) puts("game over");
    }
    return 0;
}
