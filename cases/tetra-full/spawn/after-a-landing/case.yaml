description: When a piece lands, a new one starts at the top, between the walls.
rule: respawn
seed: 63
