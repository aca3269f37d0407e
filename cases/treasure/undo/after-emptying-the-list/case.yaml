description: Undo works again after the game has been taken back to its start.
hint: When the list becomes empty, reset both its head and its tail.
