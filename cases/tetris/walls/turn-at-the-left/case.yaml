description: A turn that would cross the left wall is refused, and works one column further in.
behaviours: [turn-at-wall]
options:
  pieces: T
