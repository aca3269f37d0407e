description: A move left onto a stored block is refused.
behaviours: [blocked-move]
options:
  pieces: O
