description: A line starts at its column and runs to the right for its length.
behaviours: [length]
