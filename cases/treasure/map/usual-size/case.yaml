description: A map of 15 rows and 20 columns is drawn inside its border, with each thing in its place.
hint: The second line of the file is the number of walls. Read it before the cells. A wall is the letter O, not a zero.
