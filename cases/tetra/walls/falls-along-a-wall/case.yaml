description: A piece that is pressed against a wall goes on falling.
behaviours: [right-wall]
seed: 41
