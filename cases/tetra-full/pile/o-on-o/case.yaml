description: One O lands on another.
behaviours: [freezes, stacks]
options:
  pieces: O
