description: A storm pushes every block up and to the left (worked example from the UNSW COMP1511 handout)
behaviours: [storm-top-left]
