description: When a piece lands, a new one starts at the top, between the walls.
rule: respawn
behaviours: [after-a-landing]
seed: 63
