description: Moves are undone one at a time, the latest first.
behaviours: [one-move, many-moves, snake-returns, back-to-start, no-copies]
