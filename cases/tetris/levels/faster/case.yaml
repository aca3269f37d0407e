description: "`faster` raises the level to 10 and no further, and shortens the delay."
behaviours: [level-buttons]
options:
  show: level
  pieces: O
