description: The L piece has the shape of its picture.
options:
  pieces: L
