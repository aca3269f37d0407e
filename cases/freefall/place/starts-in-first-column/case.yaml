description: A line that starts in column 0 is placed.
behaviours: [other-edges]
