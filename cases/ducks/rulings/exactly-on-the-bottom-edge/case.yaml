description: After one tick the centre is exactly at 600, which is not yet past the edge.
