description: After a landing, keys move only the new piece.
behaviours: [lands]
options:
  pieces: O
