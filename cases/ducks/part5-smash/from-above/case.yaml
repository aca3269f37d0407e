description: A duck that comes straight down smashes the block under it.
behaviours: [smash-hit]
