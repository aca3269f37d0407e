description: Each tick moves the piece down one row, and no way else.
behaviours: [falls, one-row-a-tick, reaches-the-floor]
seed: 3
