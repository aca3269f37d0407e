description: Another piece falls in the same way.
behaviours: [falls, one-row-a-tick, reaches-the-floor]
seed: 43
