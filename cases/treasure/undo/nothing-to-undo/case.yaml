description: At the start, `u` does nothing and the game goes on.
hint: Check for an empty list.
