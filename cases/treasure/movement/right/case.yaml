description: "`d` moves the player one cell right, with no Enter after it."
hint: Row 0 is at the top, and column 0 is at the left.
