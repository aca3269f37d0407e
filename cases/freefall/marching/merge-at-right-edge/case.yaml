description: A marching block that steps onto one held at the right edge merges with it.
behaviours: [side-edges]
