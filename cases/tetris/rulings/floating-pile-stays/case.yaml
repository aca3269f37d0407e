description: A floating block of the pile stays where it is when a piece lands and clears nothing.
options:
  pieces: O
