description: The player walks under stones in the bottom row without being blocked or changing them.
behaviours: [steps]
