description: A cleared row explodes, for that frame only.
options:
  show: effects
  pieces: I
