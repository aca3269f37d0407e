description: The same move made again after an undo gets a new random step from the snake.
