description: The player steps next to the snake, which strikes right.
behaviours: [attacks, straight-bite]
