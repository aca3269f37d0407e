description: Letting go inside a block smashes nothing until the next tick.
behaviours: [smash-in-flight]
