description: A marching block in the bottom row loses the game even when its next step is sideways.
behaviours: [like-stone]
