description: Direction 1 moves the player from column 7 to column 8.
behaviours: [steps]
