description: Ticks that pass with gravity off are used up.
behaviours: [speed]
options:
  show: level
  pieces: O
