description: The score counts the bricks of every piece that has landed.
seed: 101
