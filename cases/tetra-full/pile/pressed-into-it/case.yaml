description: A piece that is pushed and turned beside the pile never overlaps it.
rule: pile-sides
seed: 105
