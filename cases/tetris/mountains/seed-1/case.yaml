description: The mountain range of seed 1.
seed: 1
options:
  mountains: true
  pieces: O
