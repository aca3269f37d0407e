description: A piece can be moved and turned while some of it is above the grid.
options:
  pieces: T
