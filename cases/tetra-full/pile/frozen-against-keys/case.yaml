description: Keys move only the falling piece, and never the pile.
rule: pile-sides
seed: 75
