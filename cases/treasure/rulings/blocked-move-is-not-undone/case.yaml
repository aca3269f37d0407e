description: A move into a wall adds nothing to the history, so `u` undoes the move before it.
