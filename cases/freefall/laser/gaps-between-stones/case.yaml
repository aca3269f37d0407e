description: The laser passes through empty squares and destroys three stones that are far apart.
hint: Count the stones destroyed, not the squares passed.
