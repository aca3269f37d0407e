/* An example submission written for playmark.
 * What is wrong: walls are drawn as the digit zero; the snake never wanders
 * diagonally; and the undo list is never freed. */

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
