description: Changing the size moves nothing on the grid.
options:
  show: size
  pieces: O
