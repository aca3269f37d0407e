description: A new piece starts at the top, with every brick between the walls.
behaviours: [between-the-walls, always-deals]
seed: 30
