description: With gravity off, a piece at the bottom does not land.
options:
  pieces: O
