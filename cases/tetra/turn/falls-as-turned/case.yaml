description: A piece stays turned as it falls.
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
seed: 53
