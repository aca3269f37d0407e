/* An example submission written for playmark.
 * What is wrong: it looks at the file name before counting the arguments, so
 * it crashes when there is none. */

#include <stdio.h>
#include <string.h>
#include "map.h"
#include "game.h"

int main(int argc, char* argv[])
{
    Map map;

    if (strlen(argv[1]) == 0 || argc != 2)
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
