description: The first `down` restores gravity, and the second drops the piece.
options:
  pieces: O
