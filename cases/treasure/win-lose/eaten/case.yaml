description: The player blocks the snake's only way out, is eaten, and loses.
behaviours: [loss, right-message]
