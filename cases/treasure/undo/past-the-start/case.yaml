description: Once every move is undone, more undos do nothing.
behaviours: [nothing-to-undo, back-to-start]
