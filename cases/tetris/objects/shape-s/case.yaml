description: The S piece appears at the top, and falls.
options:
  pieces: S
