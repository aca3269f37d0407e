description: The first `u` puts the player and the snake back.
behaviours: [one-move, snake-returns, no-copies]
