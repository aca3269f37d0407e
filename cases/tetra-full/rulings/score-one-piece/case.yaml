description: A piece that lands scores 1 for each of its bricks.
seed: 97
