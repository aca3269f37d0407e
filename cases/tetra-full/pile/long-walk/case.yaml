description: Keys are pressed at random as pieces come down onto a pile, and each is judged.
rule: pile-walk
behaviours: [pile-blocks-moves, pile-blocks-turns, keys-beside-the-pile]
seed: 145
