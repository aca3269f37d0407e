description: With no blocks, the result is the scene that was given.
behaviours: [draw-on-scene]
