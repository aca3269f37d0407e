description: The I piece has the shape of its picture.
options:
  pieces: I
