description: A key that does not move the player does not move the snake.
hint: Move the snake only after a valid move.
seed: 11
