description: A new piece starts at the top of the grid.
rule: spawn-top
behaviours: [at-the-top]
seed: 11
