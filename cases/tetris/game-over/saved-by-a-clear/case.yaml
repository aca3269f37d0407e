description: Rows are cleared before the next piece appears, so the game goes on.
behaviours: [not-too-soon]
options:
  width: 4
  height: 4
  pieces: I
