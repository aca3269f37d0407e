description: Two Is and an O fill the bottom row.
options:
  pieces: IIO
