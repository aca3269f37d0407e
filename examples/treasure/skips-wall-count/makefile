# Part of an example submission written for playmark.
CC = gcc
CFLAGS = -Wall -std=c89 -g
SRC = main.c play.c history.c
ifdef DARK
CFLAGS += -DDARK
endif

treasure: $(SRC) play.h history.h
	$(CC) $(CFLAGS) $(SRC) -o treasure

clean:
	rm -f treasure
