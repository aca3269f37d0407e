description: The block above a smashed one starts to fall on the next tick, not on the same one.
hint: Drop first, and then smash.
