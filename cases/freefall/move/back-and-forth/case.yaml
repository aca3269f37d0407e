description: Each move starts from where the last one left the player.
behaviours: [steps]
