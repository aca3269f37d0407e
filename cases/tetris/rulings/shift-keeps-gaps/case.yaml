description: With `clear shift`, a block above the cleared row moves down one row only.
options:
  clear: shift
  pieces: I
