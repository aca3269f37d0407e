description: A landing that takes the count from 8 rows to 12 raises the level once.
behaviours: [level-rises]
options:
  show: level
  pieces: I
