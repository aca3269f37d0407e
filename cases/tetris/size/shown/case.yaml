description: The frame gives the size of a block, and of the canvas.
options:
  show: size
  pieces: O
