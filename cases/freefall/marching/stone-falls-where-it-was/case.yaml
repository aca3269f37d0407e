description: A stone falls into the square that a marching block is leaving, and both survive.
behaviours: [collisions]
