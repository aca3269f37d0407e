description: With a single wall, the second line of the file is `1`, which is not a cell.
hint: The second line of the file is the number of walls. Read it before the cells.
