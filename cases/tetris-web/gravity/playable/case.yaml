description: It falls neither too fast nor too slowly.
rule: playable
behaviours: [playable]
