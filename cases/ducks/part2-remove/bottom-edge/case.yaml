description: A point on a block's bottom edge touches it.
hint: The handout says "no less than", which includes being equal.
