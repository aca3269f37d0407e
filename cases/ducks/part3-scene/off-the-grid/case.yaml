description: Blocks are drawn at their exact pixels.
behaviours: [draw-place]
