description: A shot from the slingshot comes down on a block.
behaviours: [smash-hit]
