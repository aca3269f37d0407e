description: A piece that has moved and fallen turns where it now is.
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
seed: 61
