# Part of an example submission written for playmark.
CC = gcc
CFLAGS = -Wall -ansi -pedantic -g
OBJ = main.o map.o game.o linkedlist.o util.o
EXEC = treasure

ifdef DARK
CFLAGS += -DDARK
endif

$(EXEC): $(OBJ)
	$(CC) $(OBJ) -o $(EXEC)

main.o: main.c map.h game.h
	$(CC) $(CFLAGS) -c main.c

map.o: map.c map.h
	$(CC) $(CFLAGS) -c map.c

game.o: game.c game.h map.h linkedlist.h util.h
	$(CC) $(CFLAGS) -c game.c

linkedlist.o: linkedlist.c linkedlist.h
	$(CC) $(CFLAGS) -c linkedlist.c

util.o: util.c util.h
	$(CC) $(CFLAGS) -c util.c

clean:
	rm -f $(EXEC) $(OBJ)
