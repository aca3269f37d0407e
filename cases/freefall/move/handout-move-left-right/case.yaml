description: The player moves left and then back (worked example from the UNSW COMP1511 handout)
behaviours: [steps]
