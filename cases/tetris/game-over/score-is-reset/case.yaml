description: The score of the new game is 0.
options:
  height: 8
  pieces: IOOOOT
