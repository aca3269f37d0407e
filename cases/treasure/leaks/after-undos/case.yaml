description: The moves that were undone are freed too.
behaviours: [nothing-left, undone-freed]
