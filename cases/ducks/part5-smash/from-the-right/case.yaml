description: A duck that flies leftwards smashes too.
behaviours: [smash-hit]
