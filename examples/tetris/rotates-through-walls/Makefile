# Builds an example submission written for playmark. tetris.c says what is wrong with it.
CFLAGS = -std=c11 -Wall -Wextra

tetris: tetris.c
