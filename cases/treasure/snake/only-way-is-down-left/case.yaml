description: "Walls, the treasure and the lantern leave the snake one free cell: diagonally down and left."
hint: The snake has eight directions, not four.
