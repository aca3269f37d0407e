description: After 18 ticks the piece is in the bottom row, and has not yet landed.
behaviours: [falls]
options:
  pieces: O
