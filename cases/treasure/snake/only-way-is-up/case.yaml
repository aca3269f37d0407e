description: Walls leave the snake one free cell, so it must go up.
behaviours: [one-step, avoids-walls]
