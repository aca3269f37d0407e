description: After two moves left, the shot goes up column 5.
behaviours: [any-column]
