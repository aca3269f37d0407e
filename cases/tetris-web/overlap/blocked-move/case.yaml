description: A piece cannot move onto a stored block.
rule: blocked-move
behaviours: [blocked-move]
