description: "`faster` raises the level to 10 and no further, and shortens the delay."
options:
  show: level
  pieces: O
