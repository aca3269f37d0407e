description: The game is not won until a stone in row 0 is destroyed too.
behaviours: [no-early-win]
