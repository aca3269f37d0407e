description: The piece reaches the right wall, and goes no further.
hint: Check every brick, not only the centre.
seed: 36
