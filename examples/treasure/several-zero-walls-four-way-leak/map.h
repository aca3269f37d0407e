/* Part of an example submission written for playmark. */
#ifndef MAP_H
#define MAP_H

/* Everything that a move can change. */
typedef struct
{
    int pRow, pCol, sRow, sCol, hasLantern;
} State;

/* The grid includes the border, and holds only things that never move. */
typedef struct
{
    int rows, cols;
    char** grid;
    State now;
} Map;

int readMap(char* name, Map* map);
char tileAt(Map* map, int row, int col);
void printMap(Map* map);
void freeMap(Map* map);

#endif
