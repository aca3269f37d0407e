description: A duck that leaves by the top flies on.
