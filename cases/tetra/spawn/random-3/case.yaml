description: A new piece starts at the top, with every brick between the walls.
hint: The widest shapes have the fewest columns to choose from.
seed: 11
