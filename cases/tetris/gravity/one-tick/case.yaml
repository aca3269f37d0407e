description: A tick moves the piece down one row.
options:
  pieces: O
