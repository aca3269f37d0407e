description: The first three random pieces of seed 77.
hint: Draw exactly one number for each piece.
seed: 77
