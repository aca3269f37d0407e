description: The tenth row raises the level.
behaviours: [level-rises]
options:
  width: 4
  height: 6
  show: level
  pieces: I
