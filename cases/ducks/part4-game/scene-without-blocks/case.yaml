description: The scene of a game with no blocks still has the duck.
behaviours: [scene-duck]
