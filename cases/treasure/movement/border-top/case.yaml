description: The player reaches the top row, and can go no further up.
hint: The border is outside the map, and the player cannot enter it.
