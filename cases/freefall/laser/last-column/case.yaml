description: A shot in column 14 destroys three stones, as in any other column.
behaviours: [any-column]
