description: A marching block steps into the square that a stone is leaving, and both survive.
hint: All blocks move at once, so they collide only if they end on the same square.
