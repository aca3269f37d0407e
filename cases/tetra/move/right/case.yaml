description: The right arrow shifts the piece one column right.
seed: 14
