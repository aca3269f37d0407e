description: Changing the size moves nothing on the grid.
behaviours: [size-buttons]
options:
  show: size
  pieces: O
