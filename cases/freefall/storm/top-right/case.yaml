description: Direction 3 slides blocks up and right until they meet the top, the side or another block.
hint: A block stops as soon as its diagonal step is blocked; it does not slide along the edge.
