description: With gravity off, `down` turns it on and does not drop the piece.
behaviours: [restores]
options:
  pieces: O
