description: The score counts the rows of every landing so far.
options:
  pieces: I
