description: When the list of pieces runs out, it starts again.
behaviours: [lands]
options:
  pieces: SJ
