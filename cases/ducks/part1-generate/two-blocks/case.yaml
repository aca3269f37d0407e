description: The second block is 30 pixels below the first, at the same x.
hint: y grows downwards, so add 30.
