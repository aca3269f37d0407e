# Builds an example submission written for playmark. tetris.c says what is wrong with it.
tetris: tetris.c
	$(CC) -std=c99 -Wall -Wextra -o $@ $<
