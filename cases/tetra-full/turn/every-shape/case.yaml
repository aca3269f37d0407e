description: Each of the seven shapes turns right round with either key.
rule: turn-shapes
behaviours: [every-shape-turns]
seed: 141
