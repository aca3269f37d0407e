description: Two full rows with another between them are both cleared.
options:
  pieces: I
