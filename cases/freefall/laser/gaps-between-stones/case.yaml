description: The laser passes through empty squares and destroys three stones that are far apart.
behaviours: [gaps]
