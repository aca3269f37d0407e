description: A row with a gap in the last column is not full.
behaviours: [clears]
options:
  pieces: I
