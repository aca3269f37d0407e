description: The game is not won until a stone in column 14 is destroyed too.
behaviours: [no-early-win]
