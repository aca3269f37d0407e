description: "`slower` lowers the level to 1 and no further."
behaviours: [level-buttons]
options:
  level: 3
  show: level
  pieces: O
