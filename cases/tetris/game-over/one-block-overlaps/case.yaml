description: One stored block in the way of the new piece is enough.
options:
  height: 8
  pieces: OT
