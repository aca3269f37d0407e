description: The piece falls as fast near the floor as near the top.
seed: 51
