description: A key that is not a command adds nothing to the history, so `u` undoes the move before it.
