description: A player going up stops at a wall, and the wall stays.
behaviours: [stops-at-walls]
