description: After 7 ticks the centre is exactly at 800, which is not yet past the edge.
