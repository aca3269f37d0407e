description: The tick after the piece reaches the bottom stores it, and a new one appears and falls.
behaviours: [lands]
options:
  pieces: O
