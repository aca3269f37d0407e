description: A line whose last stone is in column 14 just fits, so it is placed.
behaviours: [last-column]
