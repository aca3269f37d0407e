description: With no keys pressed the pile reaches the top, and the game ends.
seed: 109
