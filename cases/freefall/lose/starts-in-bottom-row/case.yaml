description: A shift with a stone in row 14 prints the map and then the losing message.
behaviours: [loses, loss-message]
