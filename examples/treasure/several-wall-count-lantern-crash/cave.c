/* Part of an example submission written for playmark. */
#include <stdlib.h>
#include <termios.h>
#include <time.h>
#include "cave.h"
#include "trail.h"

/* A place is one number, row * W + column, in a map W wide with its border. */
struct pieces { int me, snake, lamp, gold; };

static int across(int a, int b, int W) { return abs(a % W - b % W); }
static int down(int a, int b, int W) { return abs(a / W - b / W); }

static void draw(char **map, int H, int W, struct pieces p) {
  int i;
  system("clear");
  printf("Find the $ and keep away from the ~\n\n");
  for (i = 0; i < H * W; i++) {
    char c = i == p.snake ? '~' : i == p.me ? 'P' : i == p.lamp ? '@'
           : i == p.gold ? '$' : map[i / W][i % W];
#ifdef DARK
    if (across(i, p.me, W) + down(i, p.me, W) > (p.lamp < 0 ? 6 : 3)) c = c == '*' ? c : ' ';
    else if (c == ' ') c = '.';
#endif
    printf(i % W == W - 1 ? "%c \n" : "%c ", c);
  }
}

static int crawl(char **map, int W, struct pieces p) {
  int to = p.snake, tries, d;
  if (across(p.me, p.snake, W) <= 1 && down(p.me, p.snake, W) <= 1) to = p.me;
  for (tries = 0; tries < 200 && to == p.snake; tries++) {
    int steps[8];
    steps[0] = -W; steps[1] = W; steps[2] = -1; steps[3] = 1;
    steps[4] = -W - 1; steps[5] = -W + 1; steps[6] = W - 1; steps[7] = W + 1;
    d = p.snake + steps[rand() % 8];
    if (map[d / W][d % W] == ' ' && d != p.gold) to = d;
  }
  return to;
}

static int key(void) {
  struct termios t;
  int c;
  tcgetattr(0, &t);
  t.c_lflag &= ~(ICANON | ECHO);
  tcsetattr(0, TCSANOW, &t);
  c = getchar();
  t.c_lflag |= ICANON | ECHO;
  tcsetattr(0, TCSANOW, &t);
  return c;
}

void explore(FILE *file) {
  struct pieces p = {0, 0, 0, 0};
  struct trail *trail = NULL;
  int H, W, r, c, n;
  char **map;

  srand(time(NULL));
  fscanf(file, "%d%d", &H, &W);
  H += 2;
  W += 2;
  map = malloc(H * sizeof(char *));
  for (r = 0; r < H; r++) {
    map[r] = malloc(W);
    for (c = 0; c < W; c++) {
      map[r][c] = '*';
      if (r > 0 && c > 0 && r < H - 1 && c < W - 1) {
        fscanf(file, "%d", &n);
        map[r][c] = n == 1 ? 'O' : ' ';
        if (n == 2) p.lamp = r * W + c;
        if (n == 3) p.me = r * W + c;
        if (n == 4) p.snake = r * W + c;
        if (n == 5) p.gold = r * W + c;
      }
    }
  }

  draw(map, H, W, p);
  while (p.me != p.gold && p.me != p.snake) {
    int k = key();
    int to = p.me + (k == 'w' ? -W : k == 's' ? W : k == 'a' ? -1 : k == 'd');
    if (k == 'u' && trail) {
      struct pieces old;
      trail = recall(trail, &old, sizeof old);
      p.me = old.me;
      p.snake = old.snake;
    } else if (to != p.me && map[to / W][to % W] == ' ') {
      trail = remember(trail, &p, sizeof p);
      p.me = to;
      if (p.me == p.lamp) p.lamp = -1;
      if (p.me != p.gold) p.snake = crawl(map, W, p);
    }
    draw(map, H, W, p);
  }
  printf(p.me == p.gold ? "Winner!\n" : "Eaten! You lose.\n");

  while (trail) trail = recall(trail, &p, sizeof p);
  for (r = 0; r < H; r++) free(map[r]);
  free(map);
}
