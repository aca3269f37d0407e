description: Each round of a cascade adds its rows to the list.
options:
  show: effects
  pieces: I
