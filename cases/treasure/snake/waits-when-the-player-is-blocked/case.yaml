description: A key that does not move the player does not move the snake.
seed: 11
behaviours: [waits]
