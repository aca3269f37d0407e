description: So does the game after a game over.
rule: later-mountains
behaviours: [later-mountains]
