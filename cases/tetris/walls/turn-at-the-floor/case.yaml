description: A turn that would go through the floor is refused.
behaviours: [turn-at-wall]
options:
  pieces: I
