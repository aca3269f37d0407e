description: The game survives a landing, and any piece that follows is between the walls.
rule: respawn
behaviours: [after-a-landing]
seed: 31
