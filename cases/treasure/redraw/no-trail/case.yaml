description: A walk round a square leaves one player and one snake on every board.
hint: Empty the old cells of both the player and the snake.
