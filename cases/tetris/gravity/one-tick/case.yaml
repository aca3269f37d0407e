description: A tick moves the piece down one row.
behaviours: [frames, falls]
options:
  pieces: O
