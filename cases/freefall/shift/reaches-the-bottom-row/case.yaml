description: A stone in row 13 moves into the bottom row.
behaviours: [whole-map]
