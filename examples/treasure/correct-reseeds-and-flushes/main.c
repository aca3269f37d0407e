/* An example submission written for playmark.
 * It is correct. It reseeds on every move, retries until the snake finds a
 * free cell, and drops keys that are typed early. */

#include <stdio.h>
#include "map.h"
#include "game.h"

int main(int argc, char* argv[])
{
    Map map;

    if (argc != 2)
    {
        printf("Usage: %s <map_file>\n", argv[0]);
    }
    else if (readMap(argv[1], &map))
    {
        playGame(&map);
        freeMap(&map);
    }
    return 0;
}
