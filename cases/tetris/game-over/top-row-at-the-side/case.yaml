description: Blocks in the top row do not end the game while the next piece still fits.
behaviours: [not-too-soon]
options:
  height: 8
  pieces: O
