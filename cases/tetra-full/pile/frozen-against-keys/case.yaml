description: Keys move only the falling piece, and never the pile.
seed: 75
