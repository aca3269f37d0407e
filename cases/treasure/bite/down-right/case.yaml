description: The player steps next to the snake, which strikes diagonally down and right.
behaviours: [attacks, diagonal-bite]
