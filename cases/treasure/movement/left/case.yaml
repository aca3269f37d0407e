description: "`a` moves the player one cell left, with no Enter after it."
behaviours: [four-keys, no-enter]
