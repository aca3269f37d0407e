description: The player and the snake make their first move from where the file puts them.
hint: Record their rows and columns while you read the map.
