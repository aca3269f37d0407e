description: "`a` moves the player one cell left, with no Enter after it."
hint: Row 0 is at the top, and column 0 is at the left.
