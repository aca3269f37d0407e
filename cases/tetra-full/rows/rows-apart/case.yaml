description: Each row moves down by the number of rows deleted beneath it.
rule: rows-apart
behaviours: [rows-apart]
options:
  pieces: I
