description: The first three random pieces of seed 1.
hint: Draw exactly one number for each piece.
seed: 1
