description: The second block is 30 pixels below the first, at the same x.
behaviours: [wall-count, wall-spacing]
