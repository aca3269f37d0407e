description: A player going left stops at a wall, and the wall stays.
behaviours: [stops-at-walls]
