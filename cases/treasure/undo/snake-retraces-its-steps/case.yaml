description: A snake in the open goes back through the very cells that it came by.
behaviours: [one-move, many-moves, snake-returns, back-to-start, no-copies]
