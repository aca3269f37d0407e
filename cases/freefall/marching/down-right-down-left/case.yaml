description: Over four shifts a marching block goes down, right, down and left.
behaviours: [marches, pattern]
