description: Row 0 is on the map, so a line there is placed.
behaviours: [other-edges]
