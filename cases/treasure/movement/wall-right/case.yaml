description: A player going right stops at a wall, and the wall stays.
behaviours: [stops-at-walls]
