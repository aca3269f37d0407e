description: The player steps next to the snake, which strikes diagonally up and right.
behaviours: [attacks, diagonal-bite]
