description: A duck that leaves by the top flies on, and comes back down.
behaviours: [tick-launch]
