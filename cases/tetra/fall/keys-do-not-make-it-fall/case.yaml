description: Only ticks bring the piece down.
seed: 32
