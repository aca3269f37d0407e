description: A diagonal of stones through every row and column is turned upside down.
behaviours: [mirror]
