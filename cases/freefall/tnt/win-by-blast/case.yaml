description: A blast that empties the map wins the game.
behaviours: [explodes]
