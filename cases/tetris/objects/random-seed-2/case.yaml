description: The first three random pieces of seed 2.
behaviours: [random-pieces]
seed: 2
