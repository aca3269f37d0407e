description: The piece falls by itself.
rule: falls
behaviours: [falls]
