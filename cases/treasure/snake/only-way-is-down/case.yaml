description: Walls leave the snake one free cell, so it must go down.
behaviours: [one-step, avoids-walls]
