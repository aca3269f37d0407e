description: A new game goes back to the level of the setting.
behaviours: [level-rises]
options:
  level: 2
  height: 8
  show: level
  pieces: O
