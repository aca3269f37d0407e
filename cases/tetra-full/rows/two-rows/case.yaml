description: Two rows that fill together are both deleted.
options:
  pieces: O
