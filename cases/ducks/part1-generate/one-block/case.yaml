description: A single block has its top left corner at x, y.
behaviours: [wall-count, wall-start]
