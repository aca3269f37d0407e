description: A piece that has moved and fallen turns where it now is.
hint: Move the centre whenever the bricks move.
seed: 61
