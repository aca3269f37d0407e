description: A landing shakes the screen, for that frame only.
options:
  show: effects
  pieces: O
