description: Shooting the last stone prints the empty map and then the winning message.
behaviours: [wins]
