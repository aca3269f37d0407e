description: The player reaches the top row, and can go no further up.
behaviours: [stops-at-border]
