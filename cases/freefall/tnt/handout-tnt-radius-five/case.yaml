description: TNT of value 5 clears a circle of stone (worked example from the UNSW COMP1511 handout)
behaviours: [radius]
