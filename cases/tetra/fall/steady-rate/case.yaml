description: The piece falls as fast near the floor as near the top.
behaviours: [falls, one-row-a-tick, reaches-the-floor]
seed: 6
