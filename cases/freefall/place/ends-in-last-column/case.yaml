description: A line whose last stone is in column 14 just fits, so it is placed.
hint: The last stone is at column + length - 1, not at column + length.
