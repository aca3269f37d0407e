description: A player who starts next to the snake and steps away is safe.
hint: Measure from where the player is after the move.
