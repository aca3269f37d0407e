description: A player going down stops at a wall, and the wall stays.
behaviours: [stops-at-walls]
