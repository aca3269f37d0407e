description: While the player paces far away, the snake takes one step for each move, in any of eight directions.
seed: 2
behaviours: [one-step]
