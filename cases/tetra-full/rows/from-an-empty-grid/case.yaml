description: Two Is and an O fill the bottom row, and the top of the O comes down.
rule: rows-bottom
behaviours: [full-row, shift-down]
options:
  pieces: IIO
