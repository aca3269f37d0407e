description: While the player paces far away, the snake takes one step for each move, in any of eight directions.
hint: Diagonal steps count. The snake must not stay still or jump.
seed: 2
