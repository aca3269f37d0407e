description: Every block of a wall is drawn.
behaviours: [draw-all]
