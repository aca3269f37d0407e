description: A marching block that has just reached row 0 steps sideways along with the others.
behaviours: [marchers-enter]
