description: The mountain range of seed 42.
seed: 42
options:
  mountains: true
  pieces: O
