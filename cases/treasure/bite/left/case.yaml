description: The player steps next to the snake, which strikes left.
behaviours: [attacks, straight-bite]
