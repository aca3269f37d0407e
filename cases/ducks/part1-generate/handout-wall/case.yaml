description: The wall of the handout's big-bang has ten blocks, and reaches the ground.
behaviours: [wall-count, wall-spacing]
