description: Two pieces go down the left wall, and the second lands on the first.
behaviours: [freezes, stacks]
seed: 85
