description: After `up`, ticks do not move the piece.
behaviours: [suspends]
options:
  pieces: O
