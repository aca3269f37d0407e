description: The scene of a new game has the wall, and the duck at 200, 400.
behaviours: [scene-blocks, scene-duck]
