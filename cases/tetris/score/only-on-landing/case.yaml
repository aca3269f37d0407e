description: A row that the falling piece completes is cleared only when the piece lands.
behaviours: [clears]
options:
  pieces: I
