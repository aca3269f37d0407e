description: A marching block in column 14 stays still on the right step and then carries on.
behaviours: [side-edges]
