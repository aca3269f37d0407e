description: The player reaches the first column, and can go no further left.
behaviours: [stops-at-border]
