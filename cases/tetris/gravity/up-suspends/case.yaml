description: After `up`, ticks do not move the piece.
hint: "`up` does not move the piece up."
options:
  pieces: O
