description: The first three random pieces of seed 0.
behaviours: [random-pieces]
