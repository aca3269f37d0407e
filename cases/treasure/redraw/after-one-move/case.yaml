description: The map is drawn again after a move, with no trace of the player in the cell just left.
behaviours: [reprints, clears, no-trail]
