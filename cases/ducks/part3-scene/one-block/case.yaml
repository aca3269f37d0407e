description: A block is a 30 by 30 square with its top left corner at its position.
behaviours: [draw-place]
