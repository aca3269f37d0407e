description: A large map holds 234 walls.
hint: If you store the walls in an array, size it from the second line of the file.
