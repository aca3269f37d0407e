description: After a flip, marching blocks carry on with the next step of the pattern.
behaviours: [pattern]
