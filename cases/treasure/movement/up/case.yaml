description: "`w` moves the player one cell up, with no Enter after it."
hint: Row 0 is at the top, and column 0 is at the left.
