description: The map is drawn again after a move, with no trace of the player in the cell just left.
hint: Empty the old cell before you fill the new one.
