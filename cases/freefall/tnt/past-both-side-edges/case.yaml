description: A blast wider than the map clears the first and last columns.
behaviours: [radius]
