description: A shift moves two lines down one row (worked example from the UNSW COMP1511 handout)
behaviours: [falls]
