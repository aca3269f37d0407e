description: "`a` turns a T so that it points left."
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
options:
  pieces: T
