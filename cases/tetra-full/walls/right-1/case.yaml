description: The piece reaches the right wall, and goes no further.
rule: walls-shapes
behaviours: [right-wall]
seed: 115
