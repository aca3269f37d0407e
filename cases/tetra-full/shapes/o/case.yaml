description: The O piece has the shape of its picture.
options:
  pieces: O
