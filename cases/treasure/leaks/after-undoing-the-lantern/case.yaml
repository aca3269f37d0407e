description: The move that took the lantern is freed when it is undone.
behaviours: [nothing-left, undone-freed]
