description: A duck whose centre passes just over a block does not smash it.
behaviours: [smash-no-others]
