description: A dropped piece can slide under an overhang before it lands.
behaviours: [rests-on-blocks]
options:
  pieces: O
