description: A map may have more rows than columns.
hint: The first number is the rows, and the second is the columns.
