description: With no keys pressed the pile reaches the top, and the game ends.
rule: game-ends
behaviours: [game-ends, plays-to-the-top]
seed: 103
