description: Directions less than -1 leave the player in place.
behaviours: [invalid-direction]
