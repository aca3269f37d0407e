description: Falling and dropping have no effects.
behaviours: [shake]
options:
  show: effects
  pieces: O
