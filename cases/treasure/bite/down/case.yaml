description: The player steps next to the snake, which strikes down.
behaviours: [attacks, straight-bite]
