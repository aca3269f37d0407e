description: A snake among pillars never steps onto one.
seed: 8
behaviours: [one-step, avoids-walls]
