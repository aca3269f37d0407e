description: The player steps next to the snake, which strikes diagonally down and left.
behaviours: [attacks, diagonal-bite]
