description: A new piece starts in a random column.
rule: spawn-column
seed: 47
