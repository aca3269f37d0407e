description: Moves and shifts keep the game going, and the shot that empties the map wins it.
behaviours: [wins]
