description: Direction 5 leaves the player in place (worked example from the UNSW COMP1511 handout)
behaviours: [invalid-direction, ignored-moves]
