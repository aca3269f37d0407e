/* Sokoban: push every box onto a goal. */
#include <stdio.h>
#include <string.h>

#define ROWS 5
#define COLS 7
#define LEVELS 3
#define MAX_UNDO 10

static const char *LAYOUTS[LEVELS][ROWS] = {
    {"#######", "#-----#", "#@-$-.#", "#-----#", "#######"},
    {"#######", "#-----#", "#@$-.-#", "#-$-.-#", "#######"},
    {"---#---", "-$--.--", "-@-*-#-", "--$-.--", "-------"},
};

struct state {
    int box[ROWS][COLS];
    int row, col, moves, pushes;
};

static struct state now, history[MAX_UNDO];
static int level, saved, best[LEVELS];

static int is_goal(int r, int c) {
    return LAYOUTS[level][r][c] == '.' || LAYOUTS[level][r][c] == '*';
}

static int is_wall(int r, int c) {
    if (r < 0 || r >= ROWS || c < 0 || c >= COLS) return 1;
    return LAYOUTS[level][r][c] == '#';
}

static int boxes_left(void) {
    int left = 0;
    for (int r = 0; r < ROWS; r++)
        for (int c = 0; c < COLS; c++)
            if (now.box[r][c] && !is_goal(r, c)) left++;
    return left;
}

static void load(int which) {
    level = which;
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) {
            char cell = LAYOUTS[level][r][c];
            now.box[r][c] = cell == '$' || cell == '*';
            if (cell == '@') {
                now.row = r;
                now.col = c;
            }
        }
    }
    now.moves = 0;
    now.pushes = 0;
    saved = 0;
}

static void show(void) {
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) {
            if (is_wall(r, c)) putchar('#');
            else if (r == now.row && c == now.col) putchar(is_goal(r, c) ? '+' : '@');
            else if (now.box[r][c]) putchar(is_goal(r, c) ? '*' : '$');
            else putchar(is_goal(r, c) ? '.' : '-');
        }
        putchar('\n');
    }
    printf("Level %d, moves %d, pushes %d, boxes left %d\n",
           level + 1, now.moves, now.pushes, boxes_left());
}

static void remember(void) {
    if (saved == MAX_UNDO) {
        for (int i = 1; i < MAX_UNDO; i++) history[i - 1] = history[i];
        saved--;
    }
    history[saved++] = now;
}

/* Takes one step. Returns 0 if the way is blocked. */
static int step(int dr, int dc) {
    int r = now.row + dr, c = now.col + dc;
    if (is_wall(r, c)) return 0;
    if (now.box[r][c] && (is_wall(r + dr, c + dc) || now.box[r + dr][c + dc])) return 0;
    remember();
    if (now.box[r][c]) {
        now.box[r][c] = 0;
        now.box[r + dr][c + dc] = 1;
        now.pushes++;
    }
    now.row = r;
    now.col = c;
    now.moves++;
    return 1;
}

static void walk(char key, int steps) {
    int dr = (key == 's') - (key == 'w'), dc = (key == 'd') - (key == 'a');
    if (boxes_left() == 0) {
        puts("The level is already solved.");
        return;
    }
    for (int i = 0; i < steps; i++) {
        if (!step(dr, dc)) {
            puts("Blocked.");
            return;
        }
        if (boxes_left() == 0) {
            printf("Solved in %d moves!\n", now.moves);
            if (best[level] == 0 || now.moves < best[level]) {
                best[level] = now.moves;
                puts("New best!");
            }
            return;
        }
    }
}

static void undo(void) {
    if (saved == 0) puts("Nothing to undo.");
    else now = history[--saved];
}

static void show_best(void) {
    for (int i = 0; i < LEVELS; i++) {
        if (best[i] == 0) printf("Level %d: not solved\n", i + 1);
        else printf("Level %d: %d moves\n", i + 1, best[i]);
    }
}

int main(void) {
    char line[256];
    load(0);
    show();
    for (;;) {
        printf("> ");
        fflush(stdout);
        if (!fgets(line, sizeof line, stdin)) break;
        line[strcspn(line, "\n")] = '\0';
        char key = line[0];
        int alone = strlen(line) == 1, number = 0;
        if (strlen(line) == 3 && line[1] == ' ' && line[2] >= '1' && line[2] <= '9')
            number = line[2] - '0';

        if (alone && key == 'q') break;
        if ((alone || number) && strchr("wasd", key)) walk(key, alone ? 1 : number);
        else if (alone && key == 'u') undo();
        else if (alone && key == 'r') load(level);
        else if (alone && key == 'b') show_best();
        else if (number && key == 'l') {
            if (number > LEVELS) puts("No such level.");
            else load(number - 1);
        } else puts("Bad command.");
        show();
    }
    puts("Goodbye.");
    return 0;
}
