description: Several hundred keys are pressed at random, and each is judged.
rule: walls-walk
behaviours: [turns-stay-inside, turns-beside-walls, refused-keys]
seed: 143
