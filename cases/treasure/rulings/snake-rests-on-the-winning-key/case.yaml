description: Reaching the treasure wins at once, even next to the snake, which does not move.
