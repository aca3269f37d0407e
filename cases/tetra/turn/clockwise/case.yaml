description: Four presses of `s` turn the piece right round.
hint: A clockwise turn is three counterclockwise ones.
seed: 28
