description: A point on a block's top edge touches it.
hint: The handout says "no greater than", which includes being equal.
