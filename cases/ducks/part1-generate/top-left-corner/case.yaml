description: A wall can start at 0, 0.
behaviours: [wall-start]
