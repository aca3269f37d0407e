description: Blocks that touch only at a corner fall separately.
options:
  pieces: I
