description: A new piece starts in a random column.
rule: spawn-column
behaviours: [random-column]
seed: 47
