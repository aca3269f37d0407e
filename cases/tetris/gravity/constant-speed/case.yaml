description: "Ten ticks move the piece ten rows: it never speeds up."
behaviours: [falls]
options:
  pieces: O
