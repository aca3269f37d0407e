description: The player blocks the snake's only way out, is eaten, and loses.
hint: Check for a loss after the snake moves.
