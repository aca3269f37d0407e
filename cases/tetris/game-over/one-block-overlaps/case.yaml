description: One stored block in the way of the new piece is enough.
behaviours: [tops-out]
options:
  height: 8
  pieces: OT
