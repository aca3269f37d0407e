description: Two joined blocks rest on a ledge, although one of them is over a hole.
behaviours: [settles]
options:
  pieces: I
