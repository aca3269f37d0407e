description: A piece that is pressed against a wall goes on falling.
seed: 41
