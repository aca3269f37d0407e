description: With gravity off, `down` turns it on and does not drop the piece.
options:
  pieces: O
