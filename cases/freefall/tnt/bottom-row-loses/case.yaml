description: TNT that a blast leaves in the bottom row loses the game on the next shift.
hint: Any block in the bottom row counts, not just stone.
