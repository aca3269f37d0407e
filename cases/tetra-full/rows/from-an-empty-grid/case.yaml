description: Two Is and an O fill the bottom row, and the top of the O comes down.
options:
  pieces: IIO
