description: A wall that stands on the ground does not move.
hint: A block on the ground still holds up the block above it.
