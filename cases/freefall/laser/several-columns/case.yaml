description: Shots up four different columns each destroy up to three of the nearest stones.
behaviours: [any-column]
