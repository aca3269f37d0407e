description: The game is not won until a stone in row 0, column 14 is destroyed too.
behaviours: [no-early-win]
