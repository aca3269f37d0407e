// An example submission written for playmark: Freefall with all four stages
// and no known fault. It should earn every point of the automatic marking.
//
// Input is a count, that many lines of blocks, then commands until the input
// or the game ends. The map is printed at the start and after each command.

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define SIZE 15
#define SKY_ROWS 150
#define LASER_LIMIT 3

#define EMPTY 0
#define MARCHER 2
#define TNT_SMALLEST 3
#define TNT_LARGEST 9

enum command { MOVE = 1, FIRE, SHIFT, FLIP, STORM };
enum outcome { PLAYING, WON, LOST };

// One step across the map; rows grow downwards and columns to the right.
struct step {
    int rows;
    int cols;
};

// What marchers do on successive shifts: down, right, down, left.
#define MARCH_PHASES 4
static const struct step MARCH[MARCH_PHASES] = {
    {1, 0}, {0, 1}, {1, 0}, {0, -1}
};

// Storm directions 1 to 4: left, top-left, top-right, right.
#define STORM_DIRECTIONS 4
static const struct step WIND[STORM_DIRECTIONS] = {
    {0, -1}, {-1, -1}, {-1, 1}, {0, 1}
};

struct game {
    int map[SIZE][SIZE];
    // Blocks waiting above the map: sky[0] is row -1, sky[1] is row -2, ...
    // Only a shift touches them.
    int sky[SKY_ROWS][SIZE];
    int player;
    int march_phase;
    bool flip_used;
    bool storm_used;
    enum outcome outcome;
};

static bool read_lines(struct game *game);
static void place_line(struct game *game, int row, int col, int length,
                       int value);
static bool play_command(struct game *game);
static void move_player(struct game *game, int direction);
static void fire_laser(struct game *game);
static void explode(struct game *game, int tnt_row, int tnt_col);
static void shift_down(struct game *game);
static void land_block(int next[SIZE][SIZE], int row, int col, int block);
static void flip_map(struct game *game);
static void gravity_storm(struct game *game, int direction);
static bool nudge_blocks(struct game *game, struct step wind);
static bool on_map(int row, int col);
static bool row_is_empty(const struct game *game, int row);
static bool map_is_empty(const struct game *game);
static void print_map(const struct game *game);

int main(void) {
    struct game game = {.player = SIZE / 2, .outcome = PLAYING};

    if (!read_lines(&game)) {
        return 0;
    }
    print_map(&game);

    while (game.outcome == PLAYING && play_command(&game)) {
        print_map(&game);
    }

    if (game.outcome == WON) {
        printf("Game Won!\n");
    } else if (game.outcome == LOST) {
        printf("Game Lost!\n");
    }
    return 0;
}

// Prompts for the starting blocks and places them.
// Returns false if the input ends first.
static bool read_lines(struct game *game) {
    int count;
    printf("How many lines of stone? ");
    if (scanf("%d", &count) != 1) {
        return false;
    }

    printf("Enter lines of stone:\n");
    for (int i = 0; i < count; i++) {
        int row, col, length, value;
        if (scanf("%d %d %d %d", &row, &col, &length, &value) != 4) {
            return false;
        }
        place_line(game, row, col, length, value);
    }
    return true;
}

// Writes one line over whatever is there, unless any part of it falls outside
// the map and the sky.
static void place_line(struct game *game, int row, int col, int length,
                       int value) {
    // The length is compared with the room left, as col + length may overflow.
    if (row < -SKY_ROWS || row >= SIZE || col < 0 || length > SIZE - col) {
        return;
    }

    int *cells = row >= 0 ? game->map[row] : game->sky[-row - 1];
    for (int i = 0; i < length; i++) {
        cells[col + i] = value;
    }
}

// Reads one command and carries it out; an unknown number changes nothing.
// Returns false if the input ends before the command is complete.
static bool play_command(struct game *game) {
    int command;
    int direction = 0;
    if (scanf("%d", &command) != 1) {
        return false;
    }
    // A spent storm still has its argument read.
    if ((command == MOVE || command == STORM) && scanf("%d", &direction) != 1) {
        return false;
    }

    if (command == MOVE) {
        move_player(game, direction);
    } else if (command == FIRE) {
        fire_laser(game);
        // Any shot can win, even a miss, and nothing else can.
        if (map_is_empty(game)) {
            game->outcome = WON;
        }
    } else if (command == SHIFT) {
        // Any kind of block loses, even a marcher about to step sideways.
        if (row_is_empty(game, SIZE - 1)) {
            shift_down(game);
        } else {
            game->outcome = LOST;
        }
    } else if (command == FLIP) {
        flip_map(game);
    } else if (command == STORM) {
        gravity_storm(game, direction);
    }
    return true;
}

// Moves the player one column left (-1) or right (1), if there is room.
static void move_player(struct game *game, int direction) {
    if ((direction == -1 || direction == 1) &&
        on_map(0, game->player + direction)) {
        game->player += direction;
    }
}

// Clears the player's column from the bottom, across any gaps, until the shot
// has used up its limit or has set off TNT. Marchers count as stones.
static void fire_laser(struct game *game) {
    int col = game->player;
    int destroyed = 0;
    for (int row = SIZE - 1; row >= 0 && destroyed < LASER_LIMIT; row--) {
        int block = game->map[row][col];
        if (block >= TNT_SMALLEST && block <= TNT_LARGEST) {
            explode(game, row, col);
            return;
        }
        if (block != EMPTY) {
            game->map[row][col] = EMPTY;
            destroyed++;
        }
    }
}

// Empties every cell nearer to the TNT than its value. Other TNT vanishes
// without exploding. Comparing squared distances keeps the boundary exact.
static void explode(struct game *game, int tnt_row, int tnt_col) {
    int radius = game->map[tnt_row][tnt_col];
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            int rows = row - tnt_row;
            int cols = col - tnt_col;
            if (rows * rows + cols * cols < radius * radius) {
                game->map[row][col] = EMPTY;
            }
        }
    }
}

// Moves every block one step; the bottom row must be empty. Blocks move at
// the same moment, so they go onto a fresh map and collide only where two of
// them end on one cell.
static void shift_down(struct game *game) {
    struct step march = MARCH[game->march_phase];
    game->march_phase = (game->march_phase + 1) % MARCH_PHASES;

    // The lowest sky row drops straight in, marchers included.
    int next[SIZE][SIZE] = {{EMPTY}};
    memcpy(next[0], game->sky[0], sizeof next[0]);
    memmove(game->sky, game->sky + 1, sizeof game->sky - sizeof game->sky[0]);
    memset(game->sky[SKY_ROWS - 1], EMPTY, sizeof game->sky[0]);

    for (int row = 0; row < SIZE - 1; row++) {
        for (int col = 0; col < SIZE; col++) {
            int block = game->map[row][col];
            if (block != MARCHER) {
                land_block(next, row + 1, col, block);
            } else if (on_map(row + march.rows, col + march.cols)) {
                land_block(next, row + march.rows, col + march.cols, block);
            } else {
                land_block(next, row, col, block);
            }
        }
    }
    memcpy(game->map, next, sizeof next);
}

// Puts a block on the map being built. A marcher wins any collision,
// whichever of the two blocks was put there first.
static void land_block(int next[SIZE][SIZE], int row, int col, int block) {
    if (block != EMPTY && next[row][col] != MARCHER) {
        next[row][col] = block;
    }
}

// Turns the map upside down, once per game.
static void flip_map(struct game *game) {
    if (game->flip_used) {
        return;
    }
    game->flip_used = true;

    for (int top = 0, bottom = SIZE - 1; top < bottom; top++, bottom--) {
        for (int col = 0; col < SIZE; col++) {
            int block = game->map[top][col];
            game->map[top][col] = game->map[bottom][col];
            game->map[bottom][col] = block;
        }
    }
}

// Slides every block as far as it can go, once per game.
// A bad direction moves nothing but still spends the storm.
static void gravity_storm(struct game *game, int direction) {
    if (game->storm_used) {
        return;
    }
    game->storm_used = true;

    bool moving = direction >= 1 && direction <= STORM_DIRECTIONS;
    while (moving) {
        moving = nudge_blocks(game, WIND[direction - 1]);
    }
}

// Sweeps the map once, moving each block that has a free cell downwind.
// Blocks never pass each other. Returns whether anything moved.
static bool nudge_blocks(struct game *game, struct step wind) {
    bool moved = false;
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            int to_row = row + wind.rows;
            int to_col = col + wind.cols;
            if (game->map[row][col] != EMPTY && on_map(to_row, to_col) &&
                game->map[to_row][to_col] == EMPTY) {
                game->map[to_row][to_col] = game->map[row][col];
                game->map[row][col] = EMPTY;
                moved = true;
            }
        }
    }
    return moved;
}

static bool on_map(int row, int col) {
    return row >= 0 && row < SIZE && col >= 0 && col < SIZE;
}

static bool row_is_empty(const struct game *game, int row) {
    for (int col = 0; col < SIZE; col++) {
        if (game->map[row][col] != EMPTY) {
            return false;
        }
    }
    return true;
}

// Blocks still in the sky do not count.
static bool map_is_empty(const struct game *game) {
    for (int row = 0; row < SIZE; row++) {
        if (!row_is_empty(game, row)) {
            return false;
        }
    }
    return true;
}

// Prints the cells, each followed by a space, and a P under the player's column.
static void print_map(const struct game *game) {
    for (int row = 0; row < SIZE; row++) {
        for (int col = 0; col < SIZE; col++) {
            printf("%d ", game->map[row][col]);
        }
        printf("\n");
    }
    printf("%*sP\n", 2 * game->player, "");
}
