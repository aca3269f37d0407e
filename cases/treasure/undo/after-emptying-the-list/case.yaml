description: Undo works again after the game has been taken back to its start.
behaviours: [after-new-moves]
