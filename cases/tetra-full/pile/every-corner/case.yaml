description: Each shape is pushed and turned against each side of a pile, at every height.
rule: pile-sweep
behaviours: [pile-blocks-moves, pile-blocks-turns, keys-beside-the-pile]
points: 24
seed: 144
