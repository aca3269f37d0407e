description: A snake in the top left corner has only three cells to choose from.
seed: 6
behaviours: [one-step, avoids-walls]
