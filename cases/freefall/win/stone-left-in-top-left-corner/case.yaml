description: The game is not won while a stone is left in row 0, column 0.
