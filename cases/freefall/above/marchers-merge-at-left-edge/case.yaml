description: A marching block that steps onto one held at the left edge merges with it.
behaviours: [marchers-enter]
