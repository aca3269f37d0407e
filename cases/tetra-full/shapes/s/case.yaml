description: The S piece has the shape of its picture.
options:
  pieces: S
