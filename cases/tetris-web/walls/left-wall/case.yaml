description: The left wall stops a move.
rule: left-wall
behaviours: [left-wall]
