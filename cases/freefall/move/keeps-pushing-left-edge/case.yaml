description: Several moves against the left edge all do nothing, and the player can then walk away.
behaviours: [left-edge]
