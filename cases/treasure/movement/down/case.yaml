description: "`s` moves the player one cell down, with no Enter after it."
behaviours: [four-keys, no-enter]
