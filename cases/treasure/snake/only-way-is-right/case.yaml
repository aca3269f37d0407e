description: Walls leave the snake one free cell, so it must go right.
behaviours: [one-step, avoids-walls]
