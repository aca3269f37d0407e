description: The laser destroys a stone in row 14, right above the player.
behaviours: [end-rows]
