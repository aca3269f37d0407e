description: A stone falls into the square that a marching block is leaving, and both survive.
hint: All blocks move at once, so they collide only if they end on the same square.
