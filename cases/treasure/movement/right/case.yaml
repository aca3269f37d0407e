description: "`d` moves the player one cell right, with no Enter after it."
behaviours: [four-keys, no-enter]
