description: A turn onto a stored block is refused.
behaviours: [blocked-turn]
options:
  pieces: T
