description: One stored block under one corner is enough to stop a piece.
behaviours: [rests-on-blocks]
options:
  pieces: O
