description: The player reaches the bottom row, and can go no further down.
hint: The border is outside the map, and the player cannot enter it.
