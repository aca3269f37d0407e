description: The size starts at its setting, and the canvas follows the grid.
behaviours: [size-buttons]
options:
  size: 15
  width: 6
  height: 8
  show: size
  pieces: O
