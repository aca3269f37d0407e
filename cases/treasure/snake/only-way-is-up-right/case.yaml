description: "Walls, the treasure and the lantern leave the snake one free cell: diagonally up and right."
hint: The snake has eight directions, not four.
