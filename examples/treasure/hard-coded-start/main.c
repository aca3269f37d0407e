/* An example submission written for playmark.
 * What is wrong: the player always starts in the second row and column, and
 * the snake in the ninth, wherever the map puts them. */

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include "screen.h"
#include "world.h"

int main(int argc, char **argv) {
    world_t *w = NULL;
    int status = 1;

    if (argc != 2) {
        fprintf(stderr, "Expected exactly one argument: the name of a map.\n");
    } else if ((w = world_load(argv[1])) == NULL) {
        fprintf(stderr, "Could not open %s\n", argv[1]);
    } else {
        srand((unsigned)time(NULL));
        screen_open();
        screen_draw(w);
        while (!world_won(w) && !world_lost(w)) {
            int key = getchar();
            if (key == 'u') {
                world_undo(w);
            } else if (world_walk(w, key) && !world_won(w)) {
                world_slither(w);
            }
            screen_draw(w);
            screen_pause(30);
        }
        puts(world_won(w) ? "You win" : "You Lose! The snake had you for lunch.");
        screen_close();
        world_free(w);
        status = 0;
    }
    return status;
}
