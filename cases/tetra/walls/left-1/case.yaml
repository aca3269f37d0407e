description: The piece reaches the left wall, and goes no further.
rule: walls-shapes
behaviours: [left-wall]
seed: 24
