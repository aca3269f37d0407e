description: The piece reaches the left wall, and goes no further.
behaviours: [left-wall]
seed: 107
