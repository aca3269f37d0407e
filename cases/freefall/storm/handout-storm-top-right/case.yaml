description: A storm pushes every block up and to the right (worked example from the UNSW COMP1511 handout)
behaviours: [storm-top-right]
