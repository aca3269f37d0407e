description: The block above a smashed one starts to fall on the next tick, not on the same one.
behaviours: [play-order]
