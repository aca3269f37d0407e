description: "Walls, the treasure and the lantern leave the snake one free cell: diagonally up and left."
hint: The snake has eight directions, not four.
