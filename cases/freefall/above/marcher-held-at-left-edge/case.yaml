description: A marching block that entered in column 0 stays still on the left step and then carries on.
behaviours: [marchers-enter]
