description: "`slower` lowers the level to 1 and no further."
options:
  level: 3
  show: level
  pieces: O
