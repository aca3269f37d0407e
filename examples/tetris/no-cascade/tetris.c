// An example submission written for playmark.
// What is wrong: it ignores the `clear` setting and always shifts the rows down,
// gaps and all, so loose blocks never fall. It attempts every bonus item.

#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define M 2147483647
#define IS(word) (strcmp(event, word) == 0)

// Bit c of a row is column c. Bit 4r + c of a shape is row r, column c of its box.
static const char NAMES[] = "IOTSZJL";
static const int SHAPES[] = {0xf0, 0x33, 0x72, 0x36, 0x63, 0x71, 0x74};
static const int SIDES[] = {4, 2, 3, 3, 3, 3, 3};

static uint64_t rows[40], state;
static char pieces[4096], mountains[4], multiply[4], show[32];
static int width, height, size, first_level, level, score, cleared, dealt, elapsed, paused;
static int kind, next, shape, top, left;
static int shake, over, blasts, blast[1024];

static int clamp(int n, int low, int high) { return n < low ? low : n > high ? high : n; }
static int delay(void) { return 880 - 80 * level; }
static int draw(int n) { return (state = state * 48271 % M) % n; }

static int deal(void) {
    if (strcmp(pieces, "random") == 0) return draw(7);
    return strchr(NAMES, pieces[dealt++ % strlen(pieces)]) - NAMES;
}

static int place(int bits, int y, int x) {
    for (int i = 0; i < 16; i++) {
        int r = y + i / 4, c = x + i % 4;
        if (bits >> i & 1 && (r < 0 || r >= height || c < 0 || c >= width || rows[r] >> c & 1)) return 0;
    }
    shape = bits, top = y, left = x;
    return 1;
}

static int appear(void) { return place(SHAPES[kind], 0, (width - SIDES[kind]) / 2); }

static void new_game(void) {
    memset(rows, 0, sizeof rows);
    score = cleared = 0, level = first_level;
    if (strcmp(mountains, "on") != 0) return;
    for (int c = 0, h = 0; c < width; c++) {
        h = c ? clamp(h + draw(3) - 1, 1, height / 4) : 1 + draw(height / 4);
        for (int r = height - h; r < height; r++) rows[r] |= 1ULL << c;
    }
    int gap = draw(width);
    for (int r = 0; r < height; r++) rows[r] &= ~(1ULL << gap);
}

static void tick(void) {
    if (paused || place(shape, top + 1, left)) return;
    for (int i = 0; i < 16; i++)
        if (shape >> i & 1) rows[top + i / 4] |= 1ULL << (left + i % 4);
    int worth = strcmp(multiply, "on") == 0 ? level : 1;
    for (int r = 0; r < height; r++) {
        if (rows[r] != (1ULL << width) - 1) continue;
        memmove(rows + 1, rows, r * sizeof *rows);
        rows[0] = 0, blast[blasts++] = r, score += worth;
        if (++cleared % 10 == 0 && level < 10) level++;
    }
    shake = 1, kind = next;
    if (!appear()) over = 1, new_game(), appear();
    next = deal();
}

static void rotate(void) {
    int turned = 0;
    for (int i = 0; i < 16; i++)
        if (shape >> i & 1) turned |= 1 << (i % 4 * 4 + SIDES[kind] - 1 - i / 4);
    place(turned, top, left);
}

static void frame(void) {
    for (int r = 0; r < height; r++, putchar('\n'))
        for (int c = 0; c < width; c++) {
            unsigned y = r - top, x = c - left;
            putchar(y < 4 && x < 4 && shape >> (4 * y + x) & 1 ? NAMES[kind] : ".x"[rows[r] >> c & 1]);
        }
    printf("score %d\n", score);
    if (strstr(show, "size")) printf("size %d canvas %dx%d\n", size, width * size, height * size);
    if (strstr(show, "level")) printf("level %d delay %d\n", level, delay());
    if (strstr(show, "next")) printf("next %c\n", NAMES[next]);
    if (strstr(show, "effects")) {
        printf("shake %s\nexplode", shake ? "yes" : "no");
        for (int i = 0; i < blasts; i++) printf(" %d", blast[i]);
        puts(blasts ? "" : " none");
    }
    if (over) puts("game over");
    shake = over = blasts = 0;
}

int main(void) {
    unsigned long long seed;
    char event[16], text[33];
    if (scanf("seed %llu width %d height %d pieces %4095s clear %*s size %d mountains %3s level %d"
              " multiply %3s show %31[^\n]",
              &seed, &width, &height, pieces, &size, mountains, &first_level, multiply, show) != 9)
        return 1;
    uint64_t base = (seed % (M - 1) + 1000003) % (M - 1) + 1;
    state = base * base % M * base % M * base % M * base % M;
    new_game();

    for (int n; scanf("%15s", event) == 1;) {
        if (IS("pile") && scanf("%32s", text) == 1) {
            memmove(rows, rows + 1, (height - 1) * sizeof *rows);
            rows[height - 1] = 0;
            for (int c = 0; c < width; c++) rows[height - 1] |= (uint64_t)(text[c] == 'x') << c;
            continue;
        }
        if (IS("start")) kind = deal(), appear(), next = deal();
        if (IS("tick")) tick();
        if (IS("down") && !paused) while (place(shape, top + 1, left)) {}
        if (IS("up") || IS("down")) paused = IS("up");
        if (IS("left") || IS("right")) place(shape, top, left + IS("right") - IS("left"));
        if (IS("rotate")) rotate();
        if (IS("wait") && scanf("%d", &n) == 1)
            for (elapsed += n; elapsed >= delay(); tick()) elapsed -= delay();
        size = clamp(size + 5 * (IS("bigger") - IS("smaller")), 10, 30);
        level = clamp(level + IS("faster") - IS("slower"), 1, 10);
        frame();
    }
    return 0;
}
