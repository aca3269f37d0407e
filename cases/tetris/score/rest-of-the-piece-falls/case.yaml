description: The part of the piece above the cleared row comes down.
behaviours: [settles]
options:
  pieces: O
