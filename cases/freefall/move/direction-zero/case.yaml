description: Direction 0 leaves the player in place, and the map is still printed.
behaviours: [invalid-direction, ignored-moves]
