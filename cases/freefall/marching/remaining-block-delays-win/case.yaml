description: The game is not won while a marching block is still on the map.
behaviours: [like-stone]
