description: "Walls, the treasure and the lantern leave the snake one free cell: diagonally up and left."
behaviours: [eight-directions]
