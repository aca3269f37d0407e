description: Rows from an earlier game do not count towards the next level.
options:
  width: 4
  height: 4
  show: level
  pieces: O
