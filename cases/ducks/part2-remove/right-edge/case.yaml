description: A point on a block's right edge touches it.
hint: The handout says "no less than", which includes being equal.
