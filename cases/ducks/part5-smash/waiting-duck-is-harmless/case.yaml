description: A waiting duck does not smash the block at its rest point.
behaviours: [smash-in-flight]
