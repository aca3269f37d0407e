description: A snake in the top row never steps onto the border.
seed: 12
behaviours: [one-step, avoids-walls]
