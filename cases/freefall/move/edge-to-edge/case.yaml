description: The player is stopped at the right edge, crosses the map and is stopped at the left edge.
behaviours: [right-edge]
