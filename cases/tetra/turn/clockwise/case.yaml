description: Four presses of `s` turn the piece right round.
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
seed: 28
