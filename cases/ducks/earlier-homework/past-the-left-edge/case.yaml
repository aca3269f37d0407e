description: A duck that leaves by the left flies on.
