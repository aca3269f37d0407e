description: One shot destroys all three stones in the player's column.
behaviours: [nearest-three]
