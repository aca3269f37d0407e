description: With four stones in the column, a shot destroys only the three nearest the player.
behaviours: [nearest-three]
