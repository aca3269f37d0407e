description: The Z piece appears at the top, and falls.
options:
  pieces: Z
