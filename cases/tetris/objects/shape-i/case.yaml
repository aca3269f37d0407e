description: The I piece appears at the top, and falls.
options:
  pieces: I
