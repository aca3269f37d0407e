description: Each shot destroys up to three stones (worked example from the UNSW COMP1511 handout)
behaviours: [nearest-three]
