description: A map may have many more columns than rows.
hint: The first number is the rows, and the second is the columns. A row of the file may be long.
