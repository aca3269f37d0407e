description: The pieces come in no fixed order.
rule: random-pieces
behaviours: [random-pieces]
