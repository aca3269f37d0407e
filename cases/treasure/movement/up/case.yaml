description: "`w` moves the player one cell up, with no Enter after it."
behaviours: [four-keys, no-enter]
