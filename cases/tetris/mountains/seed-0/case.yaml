description: The mountain range of seed 0.
options:
  mountains: true
  pieces: O
