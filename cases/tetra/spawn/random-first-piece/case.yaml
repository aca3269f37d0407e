description: The first piece of a game has a random shape.
rule: spawn-first
behaviours: [random-first-piece]
seed: 17
