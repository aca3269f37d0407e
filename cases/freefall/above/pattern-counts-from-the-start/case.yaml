description: A marching block that arrives on the third shift goes left on the fourth.
behaviours: [marchers-enter]
