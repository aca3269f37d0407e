description: A walk all round the treasure does not end the game.
hint: The player must be on the treasure's own cell.
