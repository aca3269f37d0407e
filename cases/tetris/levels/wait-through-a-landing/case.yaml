description: One wait can land a piece and go on with the next.
behaviours: [speed]
options:
  level: 10
  show: level
  pieces: O
