description: A dropped piece can slide under an overhang before it lands.
options:
  pieces: O
