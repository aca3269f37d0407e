description: Each row moves down by the number of rows deleted beneath it.
rule: rows-together
options:
  pieces: I
