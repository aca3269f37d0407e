description: One leg of an arch is smashed, and the top stays up on a corner of the other.
behaviours: [play-in-flight]
