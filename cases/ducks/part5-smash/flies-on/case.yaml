description: Smashing does not slow the duck, which goes through three blocks in turn.
behaviours: [smash-flies-on]
