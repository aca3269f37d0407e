description: Two rows that fill together score 2.
options:
  pieces: O
