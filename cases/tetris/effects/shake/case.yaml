description: A landing shakes the screen, for that frame only.
behaviours: [shake]
options:
  show: effects
  pieces: O
