description: A dropped piece lands at the next tick, and the next piece of the list appears.
options:
  pieces: TI
