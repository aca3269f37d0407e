description: Two Is and an O fill the bottom row.
behaviours: [clears]
options:
  pieces: IIO
