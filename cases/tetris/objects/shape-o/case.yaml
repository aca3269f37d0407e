description: The O piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: O
