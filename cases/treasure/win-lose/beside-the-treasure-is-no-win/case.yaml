description: A walk all round the treasure does not end the game.
behaviours: [plays-on]
