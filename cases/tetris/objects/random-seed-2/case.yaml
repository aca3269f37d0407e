description: The first three random pieces of seed 2.
hint: Draw exactly one number for each piece.
seed: 2
