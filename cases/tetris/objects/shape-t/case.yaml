description: The T piece appears at the top, and falls.
options:
  pieces: T
