description: A duck that is held inside a block does not smash it.
behaviours: [smash-in-flight]
