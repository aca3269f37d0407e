description: The mountain range of seed 1.
behaviours: [first-mountains]
seed: 1
options:
  mountains: true
  pieces: O
