description: The first `down` restores gravity, and the second drops the piece.
behaviours: [restores]
options:
  pieces: O
