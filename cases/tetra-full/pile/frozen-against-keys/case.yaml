description: Keys move only the falling piece, and never the pile.
rule: pile-sides
behaviours: [pile-blocks-moves]
seed: 75
