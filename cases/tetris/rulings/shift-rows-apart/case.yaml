description: With `clear shift`, each row moves down by the number of rows cleared beneath it.
options:
  clear: shift
  pieces: I
