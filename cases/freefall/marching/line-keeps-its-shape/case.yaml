description: Marching blocks next to each other move together, one square per shift.
behaviours: [marches]
