description: The first three random pieces of seed 77.
behaviours: [random-pieces]
seed: 77
