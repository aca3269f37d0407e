description: A move right onto a stored block is refused.
behaviours: [blocked-move]
options:
  pieces: O
