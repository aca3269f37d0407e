description: A storm pushes every block to the left (worked example from the UNSW COMP1511 handout)
behaviours: [blows, storm-left]
