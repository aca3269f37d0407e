description: With its lowest block smashed, a wall comes down 30 pixels and stands again.
behaviours: [play-in-flight]
