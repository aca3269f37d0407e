description: Falling and dropping have no effects.
options:
  show: effects
  pieces: O
