description: A snake in the last column never steps onto the border.
seed: 7
behaviours: [one-step, avoids-walls]
