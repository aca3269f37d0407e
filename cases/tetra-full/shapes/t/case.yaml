description: The T piece has the shape of its picture.
options:
  pieces: T
