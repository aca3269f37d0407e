description: A piece that lands is frozen, and stays as the next one falls.
behaviours: [freezes, stacks]
seed: 67
