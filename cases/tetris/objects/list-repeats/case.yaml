description: When the list of pieces runs out, it starts again.
options:
  pieces: SJ
