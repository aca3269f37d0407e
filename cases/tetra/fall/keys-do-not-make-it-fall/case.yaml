description: Only ticks bring the piece down.
behaviours: [falls, one-row-a-tick, reaches-the-floor]
seed: 32
