description: Moves that were undone are forgotten, so later undos follow the new path.
behaviours: [one-move, after-new-moves]
