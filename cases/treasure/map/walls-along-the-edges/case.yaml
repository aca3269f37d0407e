description: Walls in the outermost cells are drawn as walls, with the border outside them.
hint: The size in the file does not count the border.
