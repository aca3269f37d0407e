description: A duck that passes the right edge is waiting again, and does not smash the block there.
behaviours: [smash-in-flight]
