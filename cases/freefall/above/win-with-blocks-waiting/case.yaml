description: Emptying the map wins the game even though more blocks are waiting above it.
behaviours: [win-below]
