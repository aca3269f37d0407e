description: No press of `a` takes a brick through the right wall, whichever way up the piece is.
rule: walls-turns
behaviours: [turns-stay-inside, turns-beside-walls]
seed: 133
