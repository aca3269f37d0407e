description: The piece reaches the left wall, and goes no further.
hint: Check every brick, not only the centre.
seed: 29
