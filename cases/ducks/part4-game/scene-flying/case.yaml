description: The scene shows the blocks, and a flying duck where it is.
behaviours: [scene-blocks, scene-duck]
