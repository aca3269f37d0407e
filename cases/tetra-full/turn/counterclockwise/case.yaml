description: Four presses of `a` turn the piece right round.
seed: 78
