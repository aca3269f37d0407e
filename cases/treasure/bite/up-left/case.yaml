description: The player steps next to the snake, which strikes diagonally up and left.
behaviours: [attacks, diagonal-bite]
