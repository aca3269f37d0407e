description: The J piece appears at the top, and falls.
options:
  pieces: J
