// An example submission written for playmark.
// What is wrong: slide_diagonally() follows the NULL that square() returns for
// "off the map", so a top-left or top-right storm with a block to move ends in
// a segmentation fault. All four stages are otherwise right.

#include <stdio.h>
#include <stdlib.h>

#define N 15
#define EXTRA 150

int screen[N][N];
int waiting[EXTRA][N]; // the last row is the next to come in
int cannon = N / 2;

// Points to a square of the map, or is NULL if there is no such square.
int *square(int row, int col) {
    if (row < 0 || row >= N || col < 0 || col >= N) {
        return NULL;
    }
    return &screen[row][col];
}

void exchange(int *a, int *b) {
    int old_a = *a;
    *a = *b;
    *b = old_a;
}

int next_number(void) {
    int number;
    if (scanf("%d", &number) != 1) {
        exit(0);
    }
    return number;
}

void draw(void) {
    int row, col;
    for (row = 0; row < N; ++row) {
        for (col = 0; col < N; ++col) printf("%d ", screen[row][col]);
        printf("\n");
    }
    for (col = cannon; col > 0; --col) printf("  ");
    printf("P\n");
}

void game_over(char *word) {
    draw();
    printf("Game %s!\n", word);
    exit(0);
}

void add_line(void) {
    int row = next_number();
    int start = next_number();
    int size = next_number();
    int what = next_number();
    if (row < -EXTRA || row >= N || start < 0 || size > N - start) return;
    for (int k = 0; k < size; ++k) {
        if (row < 0) waiting[EXTRA + row][start + k] = what;
        else screen[row][start + k] = what;
    }
}

void do_laser(void) {
    int y = N, left = 3, radius = 0, survivors = 0;
    while (y > 0 && left > 0 && radius == 0) {
        int *target = square(--y, cannon);
        if (*target > 2) radius = *target;
        if (*target != 0) --left;
        *target = 0;
    }
    // with no TNT the radius is 0 and this only counts
    for (int row = 0; row < N; ++row) {
        for (int col = 0; col < N; ++col) {
            int a = row - y, b = col - cannon;
            if (a * a + b * b < radius * radius) screen[row][col] = 0;
            if (screen[row][col] != 0) ++survivors;
        }
    }
    if (survivors == 0) game_over("Won");
}

void do_shift(int beat) {
    int before[N][N];
    int row, col;
    for (col = 0; col < N; ++col) {
        if (screen[N - 1][col] != 0) game_over("Lost");
    }
    for (col = 0; col < N; ++col) {
        for (row = 0; row < N; ++row) before[row][col] = screen[row][col];
        for (row = 1; row < N; ++row) {
            screen[row][col] = before[row - 1][col] == 2 ? 0 : before[row - 1][col];
        }
        screen[0][col] = waiting[EXTRA - 1][col];
        for (row = EXTRA - 1; row > 0; --row) waiting[row][col] = waiting[row - 1][col];
        waiting[0][col] = 0;
    }
    // marching blocks go last so they squash whatever they meet
    for (row = 0; row < N; ++row) {
        for (col = 0; col < N; ++col) {
            if (before[row][col] != 2) continue;
            int *to = square(row + 1, col);
            if (beat == 1) to = square(row, col + 1);
            if (beat == 3) to = square(row, col - 1);
            if (to == NULL) to = square(row, col);
            *to = 2;
        }
    }
}

// Packs one row against the wall column, reading away from the wall.
void pack_row(int row, int wall, int away) {
    int spot = wall;
    for (int col = wall; square(row, col) != NULL; col += away) {
        if (screen[row][col] != 0) {
            exchange(square(row, col), square(row, spot));
            spot += away;
        }
    }
}

// The rows above are already packed, so the farthest gap is the place to land.
void slide_diagonally(int row, int col, int side) {
    int *ahead = square(row - 1, col + side);
    if (screen[row][col] == 0 || ahead == NULL || *ahead != 0) return;
    int *landing = ahead;
    for (int steps = 2; ahead != NULL; ++steps) {
        ahead = square(row - steps, col + steps * side);
        if (*ahead == 0) landing = ahead;
    }
    exchange(square(row, col), landing);
}

void do_storm(int heading) {
    for (int row = 0; row < N; ++row) {
        if (heading == 1) pack_row(row, 0, 1);
        if (heading == 4) pack_row(row, N - 1, -1);
        for (int col = 0; col < N; ++col) {
            if (heading == 2) slide_diagonally(row, col, -1);
            if (heading == 3) slide_diagonally(row, col, 1);
        }
    }
}

int main(void) {
    int beat = 0, flipped = 0, stormed = 0;
    printf("How many lines of stone? ");
    int todo = next_number();
    printf("Enter lines of stone:\n");
    for (; todo > 0; --todo) add_line();

    for (;;) {
        draw();
        int order = next_number();
        if (order == 1) {
            int heading = next_number();
            if (heading == -1 && cannon != 0) --cannon;
            if (heading == 1 && cannon != N - 1) ++cannon;
        } else if (order == 2) {
            do_laser();
        } else if (order == 3) {
            do_shift(beat);
            beat = (beat + 1) % 4;
        } else if (order == 4 && !flipped) {
            for (int col = 0; col < N; ++col) {
                for (int row = 0; row < N / 2; ++row) {
                    exchange(square(row, col), square(N - 1 - row, col));
                }
            }
            flipped = 1;
        } else if (order == 5) {
            int heading = next_number();
            if (!stormed) do_storm(heading);
            stormed = 1;
        }
    }
}
