description: A single stone in the bottom left corner loses the game on a shift.
behaviours: [loses]
