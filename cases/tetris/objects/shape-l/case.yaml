description: The L piece appears at the top, and falls.
behaviours: [shapes]
options:
  pieces: L
