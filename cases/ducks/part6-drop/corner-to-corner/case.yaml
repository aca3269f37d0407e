description: A lower block that touches at just a corner holds a block up.
hint: Edges and corners count as touching, as in part 2.
