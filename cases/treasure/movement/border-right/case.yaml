description: The player reaches the last column, and can go no further right.
behaviours: [stops-at-border]
