description: A dropped piece lands at the next tick, and the next piece of the list appears.
behaviours: [lands]
options:
  pieces: TI
