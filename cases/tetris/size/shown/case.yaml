description: The frame gives the size of a block, and of the canvas.
behaviours: [size-shown]
options:
  show: size
  pieces: O
