description: The mountain range of seed 0.
behaviours: [first-mountains]
options:
  mountains: true
  pieces: O
