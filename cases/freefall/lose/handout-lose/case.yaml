description: A line reaches the bottom and the next shift loses (worked example from the UNSW COMP1511 handout)
behaviours: [no-early-loss]
