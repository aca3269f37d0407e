description: Two presses of the left arrow move a T two columns.
options:
  pieces: T
