description: Blocks in the four corners fit exactly, and the scene keeps its size.
behaviours: [draw-all, draw-place]
