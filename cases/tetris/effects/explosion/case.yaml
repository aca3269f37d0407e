description: A cleared row explodes, for that frame only.
behaviours: [explosion]
options:
  show: effects
  pieces: I
