description: Each round of a cascade adds its rows to the list.
behaviours: [explosion]
options:
  show: effects
  pieces: I
