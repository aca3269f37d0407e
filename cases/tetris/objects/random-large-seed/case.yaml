description: A seed above 2^32 works like any other.
behaviours: [random-pieces]
seed: 123456789012
