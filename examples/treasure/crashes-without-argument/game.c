/* Part of an example submission written for playmark. */
#include <stdio.h>
#include <stdlib.h>
#include "game.h"
#include "linkedlist.h"
#include "util.h"

/* Bites if it can; otherwise rolls until it finds an empty tile. */
static void moveSnake(Map* map)
{
    State* s = &map->now;
    int r, c;

    if (abs(s->sRow - s->pRow) <= 1 && abs(s->sCol - s->pCol) <= 1 &&
        tileAt(map, s->pRow, s->pCol) != '$')
    {
        r = s->pRow;
        c = s->pCol;
    }
    else
    {
        do
        {
            r = s->sRow + randomBetween(-1, 1);
            c = s->sCol + randomBetween(-1, 1);
        } while ((r == s->sRow && c == s->sCol) || tileAt(map, r, c) != ' ');
    }
    s->sRow = r;
    s->sCol = c;
}

static void takeTurn(Map* map, LinkedList* history, int r, int c)
{
    char target = tileAt(map, r, c);

    if (target != '*' && target != 'O')
    {
        State* saved = (State*)malloc(sizeof(State));
        *saved = map->now;
        insertFirst(history, saved);
        map->now.pRow = r;
        map->now.pCol = c;
        if (target == '@') map->now.hasLantern = 1;
        moveSnake(map);
        printMap(map);
    }
}

void playGame(Map* map)
{
    LinkedList* history = createList();
    State* s = &map->now;
    int won = 0, lost = 0;

    seedRandom();
    printMap(map);
    while (!won && !lost)
    {
        switch (readKey())
        {
            case 'w': takeTurn(map, history, s->pRow - 1, s->pCol); break;
            case 's': takeTurn(map, history, s->pRow + 1, s->pCol); break;
            case 'a': takeTurn(map, history, s->pRow, s->pCol - 1); break;
            case 'd': takeTurn(map, history, s->pRow, s->pCol + 1); break;
            case 'u':
                if (history->size > 0)
                {
                    State* saved = (State*)removeFirst(history);
                    *s = *saved;
                    free(saved);
                    printMap(map);
                }
                break;
        }
        won = tileAt(map, s->pRow, s->pCol) == '$';
        lost = s->pRow == s->sRow && s->pCol == s->sCol;
    }
    printf("%s\n", won ? "YOU WON!!!" : "YOU LOST!!!");
    freeList(history, &free);
}
