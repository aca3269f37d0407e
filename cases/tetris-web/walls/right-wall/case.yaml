description: The right wall stops a move.
rule: right-wall
behaviours: [right-wall]
