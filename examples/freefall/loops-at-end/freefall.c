// An example submission written for playmark.
// What is wrong: the result of scanf is never checked, so once the input runs
// out it prints the map for ever. It does stop at a win or a loss, and all four
// stages are otherwise right.

#include <stdio.h>

#define SIDE 15
#define CELLS (SIDE * SIDE)
#define ROWS_UP 150
#define TRUE 1
#define FALSE 0

// The map is one long array: square (r, c) is tiles[r * SIDE + c].
void output(int tiles[], int player_col) {
    int i = 0;
    while (i < CELLS) {
        printf("%d ", tiles[i]);
        i = i + 1;
        if (i % SIDE == 0) {
            printf("\n");
        }
    }
    while (player_col > 0) {
        printf("  ");
        player_col = player_col - 1;
    }
    printf("P\n");
}

int clear_from(int tiles[], int i) {
    while (i < CELLS && tiles[i] == 0) {
        i = i + 1;
    }
    return i == CELLS;
}

// The beam is at square i and can still break `power` blocks.
void beam(int tiles[], int i, int power) {
    if (i < 0 || power == 0) {
        return;
    }
    int found = tiles[i];
    tiles[i] = 0;
    if (found == 0) {
        beam(tiles, i - SIDE, power);
    } else if (found < 3) {
        beam(tiles, i - SIDE, power - 1);
    } else {
        int j = 0;
        while (j < CELLS) {
            int high = j / SIDE - i / SIDE;
            int wide = j % SIDE - i % SIDE;
            if (high * high + wide * wide < found * found) {
                tiles[j] = 0;
            }
            j = j + 1;
        }
    }
}

void advance(int tiles[], int upstairs[][SIDE], int tick) {
    int marchers[CELLS];
    int total = 0;
    int i = CELLS - SIDE - 1;
    while (i >= 0) {
        if (tiles[i] == 2) {
            marchers[total] = i;
            total = total + 1;
            tiles[i] = 0;
        }
        tiles[i + SIDE] = tiles[i];
        tiles[i] = 0;
        if (i < SIDE && tick < ROWS_UP) {
            tiles[i] = upstairs[tick][i];
        }
        i = i - 1;
    }
    while (total > 0) {
        total = total - 1;
        i = marchers[total];
        if (tick % 4 == 0 || tick % 4 == 2) {
            i = i + SIDE;
        } else if (tick % 4 == 1 && i % SIDE != SIDE - 1) {
            i = i + 1;
        } else if (tick % 4 == 3 && i % SIDE != 0) {
            i = i - 1;
        }
        tiles[i] = 2;
    }
}

void mirror(int tiles[]) {
    int i = 0;
    while (i < SIDE / 2 * SIDE) {
        int opposite = (SIDE - 1 - i / SIDE) * SIDE + i % SIDE;
        int keep = tiles[i];
        tiles[i] = tiles[opposite];
        tiles[opposite] = keep;
        i = i + 1;
    }
}

// Start again from the first square whenever something moves.
void gravity(int tiles[], int pull) {
    int jumps[5] = {0, -1, -SIDE - 1, -SIDE + 1, 1};
    int edge = 0;
    if (pull > 2) {
        edge = SIDE - 1;
    }
    int i = 0;
    while (i < CELLS) {
        int j = i + jumps[pull];
        if (tiles[i] != 0 && i % SIDE != edge && j >= 0 && tiles[j] == 0) {
            tiles[j] = tiles[i];
            tiles[i] = 0;
            i = 0;
        } else {
            i = i + 1;
        }
    }
}

int main(void) {
    int tiles[CELLS] = {0};
    int upstairs[ROWS_UP][SIDE] = {{0}};
    int player_col = 7, tick = 0, num_lines = 0;
    int had_flip = FALSE, had_storm = FALSE, won = FALSE, lost = FALSE;

    printf("How many lines of stone? ");
    scanf("%d", &num_lines);
    printf("Enter lines of stone:\n");
    while (num_lines > 0) {
        int r = 0, c = 0, many = 0, number = 0;
        scanf("%d %d %d %d", &r, &c, &many, &number);
        while (r >= -ROWS_UP && r < SIDE && c >= 0 && many > 0 && many <= SIDE - c) {
            many = many - 1;
            if (r >= 0) {
                tiles[r * SIDE + c + many] = number;
            } else {
                upstairs[-1 - r][c + many] = number;
            }
        }
        num_lines = num_lines - 1;
    }
    output(tiles, player_col);

    while (won == FALSE && lost == FALSE) {
        int first = 0, second = 0;
        scanf("%d", &first);
        if (first == 1) {
            scanf("%d", &second);
            if (second == 1 && player_col < SIDE - 1) {
                player_col = player_col + 1;
            } else if (second == -1 && player_col > 0) {
                player_col = player_col - 1;
            }
        } else if (first == 2) {
            beam(tiles, CELLS - SIDE + player_col, 3);
            won = clear_from(tiles, 0);
        } else if (first == 3 && clear_from(tiles, CELLS - SIDE)) {
            advance(tiles, upstairs, tick);
            tick = tick + 1;
        } else if (first == 3) {
            lost = TRUE;
        } else if (first == 4 && had_flip == FALSE) {
            mirror(tiles);
            had_flip = TRUE;
        } else if (first == 5) {
            scanf("%d", &second);
            if (had_storm == FALSE && second >= 1 && second <= 4) {
                gravity(tiles, second);
            }
            had_storm = TRUE;
        }
        output(tiles, player_col);
    }
    if (won == TRUE) {
        printf("Game Won!\n");
    } else {
        printf("Game Lost!\n");
    }
    return 0;
}
