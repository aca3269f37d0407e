description: The first three random pieces of seed 1.
behaviours: [random-pieces]
seed: 1
