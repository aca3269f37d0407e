description: After a landing, keys move only the new piece.
options:
  pieces: O
