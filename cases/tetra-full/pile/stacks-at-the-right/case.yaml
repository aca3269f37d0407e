description: Two pieces go down the right wall, and the second lands on the first.
behaviours: [freezes, stacks]
seed: 86
