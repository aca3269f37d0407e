description: The top block of a wall goes, and the other nine stay.
behaviours: [smash-hit]
