description: The game is not won while a TNT block is still on the map.
behaviours: [tnt-is-a-block]
