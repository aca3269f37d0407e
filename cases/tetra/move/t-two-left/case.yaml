description: Two presses of the left arrow move a T two columns.
behaviours: [left-arrow, right-arrow, arrow-direction, one-column]
options:
  pieces: T
