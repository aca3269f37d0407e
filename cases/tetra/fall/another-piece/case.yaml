description: Another piece falls in the same way.
seed: 43
