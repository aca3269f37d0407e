description: Three lines of different lengths are placed (worked example from the UNSW COMP1511 handout)
behaviours: [many-lines]
