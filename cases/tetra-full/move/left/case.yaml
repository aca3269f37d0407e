description: The left arrow shifts the piece one column left.
behaviours: [left-arrow, right-arrow, arrow-direction, one-column]
seed: 52
