description: Blocks that touch only at a corner fall separately.
behaviours: [settles]
options:
  pieces: I
