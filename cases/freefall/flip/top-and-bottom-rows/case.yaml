description: A flip swaps row 0 with row 14.
behaviours: [mirror]
