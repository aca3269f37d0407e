description: A new game then starts.
rule: new-game
behaviours: [new-game]
