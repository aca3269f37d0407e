description: A marching block drops straight into row 0 even on a sideways step, and then joins the pattern.
behaviours: [marchers-enter]
