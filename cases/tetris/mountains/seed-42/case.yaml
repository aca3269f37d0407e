description: The mountain range of seed 42.
behaviours: [first-mountains]
seed: 42
options:
  mountains: true
  pieces: O
