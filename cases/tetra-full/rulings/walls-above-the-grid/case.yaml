description: The walls hold a piece that is still above the grid.
options:
  pieces: T
