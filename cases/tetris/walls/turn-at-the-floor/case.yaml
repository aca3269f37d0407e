description: A turn that would go through the floor is refused.
options:
  pieces: I
