description: One tick both steps the duck and drops the blocks.
behaviours: [play-in-flight]
