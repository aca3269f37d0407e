description: A snake in a small room with the lantern never steps onto it.
hint: The lantern blocks the snake as a wall does.
seed: 10
