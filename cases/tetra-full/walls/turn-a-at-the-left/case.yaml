description: No press of `a` takes a brick through the left wall, whichever way up the piece is.
rule: walls-turns
behaviours: [turns-stay-inside, turns-beside-walls]
seed: 119
