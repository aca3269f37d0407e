description: A line at row -1 enters on the first shift (worked example from the UNSW COMP1511 handout)
behaviours: [arrives]
