description: A line of length 1 puts one stone at its row and column.
hint: The row comes first, then the column, and both count from 0.
