description: Each tick moves the piece down one row, and no way else.
seed: 3
