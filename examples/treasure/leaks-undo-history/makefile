# Part of an example submission written for playmark.
CC = gcc
CFLAGS = -Wall -std=c89 -g
SRC = main.c play.c history.c
OBJ = $(SRC:.c=.o)
ifdef DARK
CFLAGS += -DDARK
endif

treasure: $(OBJ)
	$(CC) $(OBJ) -o treasure

$(OBJ): play.h history.h

clean:
	rm -f treasure $(OBJ)
