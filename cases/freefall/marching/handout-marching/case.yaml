description: Marching blocks take four steps, and two merge (worked example from the UNSW COMP1511 handout)
behaviours: [side-edges]
