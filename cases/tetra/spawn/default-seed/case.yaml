description: A random shape is chosen, and then a random column for it.
behaviours: [between-the-walls, always-deals]
