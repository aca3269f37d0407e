description: A point on a block's left edge touches it.
hint: The handout says "no greater than", which includes being equal.
