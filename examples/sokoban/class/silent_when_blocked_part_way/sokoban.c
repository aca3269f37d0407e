// Sokoban, with the board as one string and undo as a log of steps.
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

const char *maps[] = {
    "#######" "#-----#" "#@-$-.#" "#-----#" "#######",
    "#######" "#-----#" "#@$-.-#" "#-$-.-#" "#######",
    "---#---" "-$--.--" "-@-*-#-" "--$-.--" "-------",
};

typedef struct {
    char board[36];
    int level, player, moves, pushes, undos;
    int from[10], pushedTo[10];  // rings, indexed by the move number
} Game;

bool hasBox(Game *g, int p) { return g->board[p] == '$' || g->board[p] == '*'; }
void putBox(Game *g, int p) { g->board[p] = g->board[p] == '.' ? '*' : '$'; }
void takeBox(Game *g, int p) { g->board[p] = g->board[p] == '*' ? '.' : '-'; }

void start(Game *g, int level)
{
    strcpy(g->board, maps[level - 1]);
    g->level = level;
    g->player = (int)(strchr(g->board, '@') - g->board);
    g->board[g->player] = '-';
    g->moves = g->pushes = g->undos = 0;
}

int loose(Game *g)
{
    int n = 0;
    for (char *p = g->board; *p; p++)
        n += *p == '$';
    return n;
}

// The next square in a direction, or -1 for a wall or the edge.
int next(Game *g, int p, char way)
{
    switch (way) {
    case 'w': p = p >= 7 ? p - 7 : -1; break;
    case 's': p = p < 28 ? p + 7 : -1; break;
    case 'a': p = p % 7 > 0 ? p - 1 : -1; break;
    default: p = p % 7 < 6 ? p + 1 : -1;
    }
    return p < 0 || g->board[p] == '#' ? -1 : p;
}

bool tryStep(Game *g, char way)
{
    int to = next(g, g->player, way), beyond = -1;
    if (to < 0)
        return false;
    if (hasBox(g, to)) {
        beyond = next(g, to, way);
        if (beyond < 0 || hasBox(g, beyond))
            return false;
        takeBox(g, to);
        putBox(g, beyond);
        g->pushes++;
    }
    g->from[g->moves % 10] = g->player;
    g->pushedTo[g->moves % 10] = beyond;
    g->moves++;
    g->player = to;
    if (g->undos < 10)
        g->undos++;
    return true;
}

void stepBack(Game *g)
{
    g->undos--;
    g->moves--;
    int slot = g->moves % 10;
    if (g->pushedTo[slot] >= 0) {
        takeBox(g, g->pushedTo[slot]);
        putBox(g, g->player);
        g->pushes--;
    }
    g->player = g->from[slot];
}

void draw(Game *g)
{
    char picture[36];
    strcpy(picture, g->board);
    picture[g->player] = picture[g->player] == '.' ? '+' : '@';
    for (int p = 0; p < 35; p += 7)
        printf("%.7s\n", picture + p);
    printf("Level %d, moves %d, pushes %d, boxes left %d\n> ", g->level, g->moves, g->pushes, loose(g));
    fflush(stdout);
}

int main(void)
{
    Game g;
    int record[4] = {0};
    char text[128];
    start(&g, 1);
    for (draw(&g); fgets(text, sizeof text, stdin); draw(&g)) {
        size_t size = strcspn(text, "\n");
        text[size] = 0;
        int n = size == 3 && text[1] == ' ' && strchr("123456789", text[2]) ? text[2] - '0' : 0;
        if (!strcmp(text, "q")) {
            break;
        } else if (!strcmp(text, "r")) {
            start(&g, g.level);
        } else if (!strcmp(text, "u")) {
            if (g.undos) stepBack(&g);
            else printf("Nothing to undo.\n");
        } else if (!strcmp(text, "b")) {
            for (int i = 1; i <= 3; i++) {
                if (record[i]) printf("Level %d: %d moves\n", i, record[i]);
                else printf("Level %d: not solved\n", i);
            }
        } else if (n && text[0] == 'l') {
            if (n <= 3) start(&g, n);
            else printf("No such level.\n");
        } else if (!(n || size == 1) || !strchr("wasd", text[0])) {
            printf("Bad command.\n");
        } else if (!loose(&g)) {
            printf("The level is already solved.\n");
        } else {
            int todo = n ? n : 1;
            while (todo && loose(&g) && tryStep(&g, text[0]))
                todo--;
            if (!loose(&g)) {
                printf("Solved in %d moves!\n", g.moves);
                if (!record[g.level] || g.moves < record[g.level]) {
                    record[g.level] = g.moves;
                    printf("New best!\n");
                }
            } else if (todo == (n ? n : 1)) {
                printf("Blocked.\n");
            }
        }
    }
    printf("Goodbye.\n");
    return 0;
}
