description: Two full rows with another between them are both cleared.
behaviours: [many-rows]
options:
  pieces: I
