description: A shot destroys the only stone in the player's column.
behaviours: [destroys]
