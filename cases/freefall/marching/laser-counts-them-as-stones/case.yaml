description: Four marching blocks step into the player's column, and a shot destroys the nearest three.
behaviours: [like-stone]
