description: A second shot meets a wall that the first has already shortened.
behaviours: [play-in-flight]
