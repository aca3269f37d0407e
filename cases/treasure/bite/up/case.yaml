description: The player steps next to the snake, which strikes up.
behaviours: [attacks, straight-bite]
