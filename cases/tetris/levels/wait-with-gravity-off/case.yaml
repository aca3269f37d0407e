description: Ticks that pass with gravity off are used up.
options:
  show: level
  pieces: O
