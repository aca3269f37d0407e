description: "`s` stands an L up, with its foot to the right."
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
options:
  pieces: L
