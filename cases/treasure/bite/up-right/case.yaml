description: The player steps next to the snake, which strikes diagonally up and right.
hint: All eight cells around the snake are one grid away, the diagonal ones too.
