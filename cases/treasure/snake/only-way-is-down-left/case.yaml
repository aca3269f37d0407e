description: "Walls, the treasure and the lantern leave the snake one free cell: diagonally down and left."
behaviours: [eight-directions]
