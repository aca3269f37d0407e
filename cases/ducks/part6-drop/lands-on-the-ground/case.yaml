description: A block falls until its bottom edge is at 600, and no further.
behaviours: [drop-ground]
