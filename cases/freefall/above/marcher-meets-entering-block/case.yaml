description: A marching block stepping along row 0 destroys only the stone that enters on its new square.
behaviours: [marchers-enter]
