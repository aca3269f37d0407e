description: The score counts the rows of every landing so far.
behaviours: [scores]
options:
  pieces: I
