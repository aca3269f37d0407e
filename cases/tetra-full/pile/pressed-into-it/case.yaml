description: A piece that is pushed and turned beside the pile never overlaps it.
rule: pile-sides
behaviours: [pile-blocks-moves, pile-blocks-turns, keys-beside-the-pile]
seed: 105
