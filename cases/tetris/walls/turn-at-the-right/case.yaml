description: A turn that would cross the right wall is refused, and works one column further in.
behaviours: [turn-at-wall]
options:
  pieces: I
