description: A shot in column 0 destroys three stones, as in any other column.
behaviours: [any-column]
