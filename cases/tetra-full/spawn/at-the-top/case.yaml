description: A new piece starts at the top of the grid.
rule: spawn-top
seed: 11
