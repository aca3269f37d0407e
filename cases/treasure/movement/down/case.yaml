description: "`s` moves the player one cell down, with no Enter after it."
hint: Row 0 is at the top, and column 0 is at the left.
