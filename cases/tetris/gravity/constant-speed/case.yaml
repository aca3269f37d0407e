description: "Ten ticks move the piece ten rows: it never speeds up."
options:
  pieces: O
