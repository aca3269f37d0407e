description: Two rows that fill together score 2.
behaviours: [many-rows, scores]
options:
  pieces: O
