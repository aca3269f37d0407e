description: A single stone in the bottom right corner loses the game on a shift.
behaviours: [loses]
