description: A piece on the floor can slide under an overhang before it lands.
options:
  pieces: O
