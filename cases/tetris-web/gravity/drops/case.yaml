description: With gravity on, the down key drops the piece.
rule: drops
behaviours: [drops]
