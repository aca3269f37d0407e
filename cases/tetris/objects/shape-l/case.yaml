description: The L piece appears at the top, and falls.
options:
  pieces: L
