description: The part of the piece above the cleared row comes down.
options:
  pieces: O
