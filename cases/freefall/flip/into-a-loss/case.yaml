description: Flipping a stone into the bottom row does not lose the game until the next shift.
behaviours: [after-flip]
