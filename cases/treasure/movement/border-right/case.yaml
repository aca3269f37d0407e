description: The player reaches the last column, and can go no further right.
hint: The border is outside the map, and the player cannot enter it.
