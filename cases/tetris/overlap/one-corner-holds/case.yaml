description: One stored block under one corner is enough to stop a piece.
options:
  pieces: O
