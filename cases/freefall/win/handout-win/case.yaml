description: Shooting the only stone wins (worked example from the UNSW COMP1511 handout)
behaviours: [wins, win-message]
