description: The player reaches the first column, and can go no further left.
hint: The border is outside the map, and the player cannot enter it.
