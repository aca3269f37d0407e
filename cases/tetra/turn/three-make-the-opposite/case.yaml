description: Three turns one way are undone by a fourth, and are the same as one the other way.
behaviours: [a-turns, s-turns, opposite-turns, turns-in-place, centre-moves, centre-falls]
seed: 50
