description: A move in any direction can be undone.
hint: Save the positions before the move, not after it.
