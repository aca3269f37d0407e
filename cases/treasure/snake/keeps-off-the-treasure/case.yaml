description: A snake in a small room with the treasure never steps onto it.
hint: The treasure blocks the snake as a wall does.
seed: 9
