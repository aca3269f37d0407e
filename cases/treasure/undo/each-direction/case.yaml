description: A move in any direction can be undone.
behaviours: [one-move, snake-returns, no-copies]
