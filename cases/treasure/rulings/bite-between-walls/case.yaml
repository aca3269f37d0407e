description: The snake may bite diagonally between two walls.
