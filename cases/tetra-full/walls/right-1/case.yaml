description: The piece reaches the right wall, and goes no further.
behaviours: [right-wall]
seed: 115
