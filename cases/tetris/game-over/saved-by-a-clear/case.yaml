description: Rows are cleared before the next piece appears, so the game goes on.
options:
  width: 4
  height: 4
  pieces: I
