description: After a move right, the shot goes up column 8.
behaviours: [any-column]
