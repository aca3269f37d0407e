description: An O is still a square after each turn.
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
options:
  pieces: O
