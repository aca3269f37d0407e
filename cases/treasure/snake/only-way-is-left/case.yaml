description: Walls leave the snake one free cell, so it must go left.
hint: When the direction you draw is blocked, the snake still has to move.
