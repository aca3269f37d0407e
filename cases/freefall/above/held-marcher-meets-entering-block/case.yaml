description: A marching block held at the edge of row 0 survives a stone that enters on top of it.
behaviours: [marchers-enter]
