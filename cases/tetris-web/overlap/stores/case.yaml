description: A piece that has landed stays on the board.
rule: stores
behaviours: [stores]
