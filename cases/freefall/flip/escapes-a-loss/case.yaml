description: Flipping stones out of the bottom row makes the next shift safe.
behaviours: [after-flip]
