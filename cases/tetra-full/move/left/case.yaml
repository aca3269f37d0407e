description: The left arrow shifts the piece one column left.
seed: 52
