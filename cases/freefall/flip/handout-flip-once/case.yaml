description: The first flip works and the second does not (worked example from the UNSW COMP1511 handout)
behaviours: [flip-once]
