description: Walls leave the snake one free cell, so it must go left.
behaviours: [one-step, avoids-walls]
