description: The Z piece has the shape of its picture.
options:
  pieces: Z
