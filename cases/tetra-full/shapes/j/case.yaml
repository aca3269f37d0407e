description: The J piece has the shape of its picture.
options:
  pieces: J
