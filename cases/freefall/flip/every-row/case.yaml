description: A diagonal of stones through every row and column is turned upside down.
hint: Swapping each pair of rows twice puts them back where they began.
