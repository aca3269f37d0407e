description: The first `u` puts the player and the snake back.
hint: Save the positions before the move, not after it.
