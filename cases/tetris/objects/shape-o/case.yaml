description: The O piece appears at the top, and falls.
options:
  pieces: O
