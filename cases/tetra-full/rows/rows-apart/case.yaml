description: Each row moves down by the number of rows deleted beneath it.
options:
  pieces: I
