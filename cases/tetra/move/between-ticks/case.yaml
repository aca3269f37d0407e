description: A piece keeps its new column as it falls.
behaviours: [left-arrow, right-arrow, arrow-direction, one-column]
seed: 19
