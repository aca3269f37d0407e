description: A move each way leaves the piece where it was.
behaviours: [left-arrow, right-arrow, arrow-direction, one-column]
seed: 38
