description: Moves are undone one at a time, the latest first.
hint: Add and remove at the same end of the list.
