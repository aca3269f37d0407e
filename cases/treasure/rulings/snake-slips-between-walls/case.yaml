description: The snake may step diagonally between two walls.
