description: The player steps next to the snake, which strikes right.
hint: Test for a bite after the player moves, and before any random step.
