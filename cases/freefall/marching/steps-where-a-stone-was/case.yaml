description: A marching block steps into the square that a stone is leaving, and both survive.
behaviours: [collisions]
