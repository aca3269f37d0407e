description: Each block is drawn in its own colour.
behaviours: [draw-all, draw-colour]
