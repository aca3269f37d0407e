description: A wall can start at 0, 0.
