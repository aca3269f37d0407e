description: The hole made by a shot moves down with the rest of its line.
behaviours: [falls]
