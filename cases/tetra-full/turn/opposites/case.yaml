description: "`a` and `s` undo each other."
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
seed: 106
