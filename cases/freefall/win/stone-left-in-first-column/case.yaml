description: The game is not won until a stone in column 0 is destroyed too.
behaviours: [no-early-win]
