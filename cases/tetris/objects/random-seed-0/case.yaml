description: The first three random pieces of seed 0.
hint: Draw exactly one number for each piece.
