// An example submission written for playmark.
// What is wrong: stages 3 and 4 are missing. Every line is stored as stone,
// lines above the map are dropped, and commands 4 and 5 just print the map.

#include <stdio.h>

#define SIZE 15
#define EMPTY 0
#define STONE 1

void readStones(int field[SIZE][SIZE]);
void drawField(int field[SIZE][SIZE], int shipX);
int stonesFromRow(int field[SIZE][SIZE], int firstRow);
void zapNearest(int field[SIZE][SIZE], int shipX);
void dropField(int field[SIZE][SIZE]);

int main(void) {
    int field[SIZE][SIZE] = {{EMPTY}};
    int shipX = SIZE / 2;
    readStones(field);
    drawField(field, shipX);

    int choice, step;
    while (scanf("%d", &choice) == 1) {
        int won = 0, lost = 0;
        switch (choice) {
        case 1:
            if (scanf("%d", &step) != 1) return 0;
            if (step == 1 || step == -1) shipX += step;
            if (shipX < 0) shipX = 0;
            if (shipX >= SIZE) shipX = SIZE - 1;
            break;
        case 2:
            for (int shot = 0; shot < 3; shot++) zapNearest(field, shipX);
            won = stonesFromRow(field, 0) == 0;
            break;
        case 3:
            lost = stonesFromRow(field, SIZE - 1) > 0;
            if (!lost) dropField(field);
            break;
        }
        drawField(field, shipX);
        if (won) printf("Game Won!\n");
        if (lost) printf("Game Lost!\n");
        if (won || lost) break;
    }
    return 0;
}

void readStones(int field[SIZE][SIZE]) {
    int total = 0;
    printf("How many lines of stone? ");
    scanf("%d", &total);
    printf("Enter lines of stone:\n");
    for (int line = 0; line < total; line++) {
        int y, x, width, kind;
        if (scanf("%d%d%d%d", &y, &x, &width, &kind) != 4) return;
        if (y < 0 || y >= SIZE || x < 0 || width > SIZE - x) continue;
        for (int k = 0; k < width; k++) field[y][x + k] = STONE;
    }
}

void drawField(int field[SIZE][SIZE], int shipX) {
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) printf("%d ", field[y][x]);
        putchar('\n');
    }
    for (int x = 0; x < shipX * 2; x++) putchar(' ');
    puts("P");
}

// Counts the stones in firstRow and every row under it.
int stonesFromRow(int field[SIZE][SIZE], int firstRow) {
    int count = 0;
    for (int y = firstRow; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) count += field[y][x] == STONE;
    }
    return count;
}

// Removes the lowest stone over the ship, if there is one.
void zapNearest(int field[SIZE][SIZE], int shipX) {
    int y = SIZE - 1;
    while (y > 0 && field[y][shipX] == EMPTY) y--;
    field[y][shipX] = EMPTY;
}

void dropField(int field[SIZE][SIZE]) {
    for (int x = 0; x < SIZE; x++) {
        for (int y = SIZE - 1; y > 0; y--) field[y][x] = field[y - 1][x];
        field[0][x] = EMPTY;
    }
}
