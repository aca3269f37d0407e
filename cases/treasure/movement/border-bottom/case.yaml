description: The player reaches the bottom row, and can go no further down.
behaviours: [stops-at-border]
