description: A piece cannot turn onto a stored block.
rule: blocked-turn
behaviours: [blocked-turn]
