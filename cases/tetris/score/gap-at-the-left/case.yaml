description: A row with a gap in column 0 is not full.
behaviours: [clears]
options:
  pieces: I
