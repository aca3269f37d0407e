description: With gravity off, a piece at the bottom does not land.
behaviours: [suspends]
options:
  pieces: O
