description: A snake in the bottom row never steps onto the border.
seed: 5
behaviours: [one-step, avoids-walls]
