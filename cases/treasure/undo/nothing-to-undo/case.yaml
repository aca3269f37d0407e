description: At the start, `u` does nothing and the game goes on.
behaviours: [nothing-to-undo]
