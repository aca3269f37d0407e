description: Moves and undos follow one another at random, and then all are undone.
behaviours: [many-moves, after-new-moves]
