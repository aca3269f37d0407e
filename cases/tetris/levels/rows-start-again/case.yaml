description: Rows from an earlier game do not count towards the next level.
behaviours: [level-rises]
options:
  width: 4
  height: 4
  show: level
  pieces: O
