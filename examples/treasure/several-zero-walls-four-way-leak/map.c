/* Part of an example submission written for playmark. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "map.h"

/* Returns 0 if the file cannot be opened. */
int readMap(char* name, Map* map)
{
    FILE* f = fopen(name, "r");
    int i, j, walls, code, ok = 0;

    if (f == NULL)
    {
        perror("Error opening the map file");
    }
    else
    {
        memset(map, 0, sizeof(Map));
        fscanf(f, "%d %d", &map->rows, &map->cols);
        fscanf(f, "%d", &walls);
        map->grid = (char**)malloc((map->rows + 2) * sizeof(char*));
        for (i = 0; i < map->rows + 2; i++)
        {
            map->grid[i] = (char*)malloc(map->cols + 2);
            memset(map->grid[i], '*', map->cols + 2);
        }
        for (i = 1; i <= map->rows; i++)
        {
            for (j = 1; j <= map->cols; j++)
            {
                fscanf(f, "%d", &code);
                map->grid[i][j] = ' ';
                switch (code)
                {
                    case 1: map->grid[i][j] = '0'; break;
                    case 2: map->grid[i][j] = '@'; break;
                    case 3: map->now.pRow = i; map->now.pCol = j; break;
                    case 4: map->now.sRow = i; map->now.sCol = j; break;
                    case 5: map->grid[i][j] = '$'; break;
                }
            }
        }
        fclose(f);
        ok = 1;
    }
    return ok;
}

/* The floor tile, allowing for the lantern having been picked up. */
char tileAt(Map* map, int row, int col)
{
    char c = map->grid[row][col];
    return (c == '@' && map->now.hasLantern) ? ' ' : c;
}

void printMap(Map* map)
{
    State* s = &map->now;
    int i, j;

    system("clear");
    for (i = 0; i < map->rows + 2; i++)
    {
        for (j = 0; j < map->cols + 2; j++)
        {
            char c = tileAt(map, i, j);
            if (i == s->pRow && j == s->pCol) c = 'P';
            if (i == s->sRow && j == s->sCol) c = '~';
#ifdef DARK
            if (abs(i - s->pRow) + abs(j - s->pCol) <= (s->hasLantern ? 6 : 3))
            {
                if (c == ' ') c = '.';
            }
            else if (c != '*')
            {
                c = ' ';
            }
#endif
            printf("%c", c);
        }
        printf("\n");
    }
    printf("Press w to move UP\nPress s to move DOWN\nPress a to move LEFT\n");
    printf("Press d to move RIGHT\nPress u to UNDO\n");
}

void freeMap(Map* map)
{
    int i;
    for (i = 0; i < map->rows + 2; i++)
    {
        free(map->grid[i]);
    }
    free(map->grid);
}
