description: The scene shows the blocks, and a dragged duck where it is held.
behaviours: [scene-blocks, scene-duck]
