description: A duck that comes down on a wall smashes it from the top to the ground.
behaviours: [smash-hit]
