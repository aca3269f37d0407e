description: The right arrow shifts the piece one column right.
behaviours: [left-arrow, right-arrow, arrow-direction, one-column]
seed: 14
