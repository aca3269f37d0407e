# Part of an example submission written for playmark.
CFLAGS = -ansi -Wall -g
ifdef DARK
CFLAGS += -DDARK
endif

treasure: main.o cave.o trail.o
	gcc main.o cave.o trail.o -o treasure

main.o: main.c cave.h
cave.o: cave.c cave.h trail.h
trail.o: trail.c trail.h

clean:
	rm -f treasure *.o
