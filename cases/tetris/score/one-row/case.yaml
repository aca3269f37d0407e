description: A full row is cleared, and scores 1.
behaviours: [clears, scores]
options:
  pieces: I
