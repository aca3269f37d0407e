description: Twenty blocks reach from the top of the scene to the ground.
behaviours: [wall-count, wall-spacing]
