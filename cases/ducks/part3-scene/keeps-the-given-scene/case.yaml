description: The blocks are added to the scene that was given, which shows around them.
behaviours: [draw-on-scene]
