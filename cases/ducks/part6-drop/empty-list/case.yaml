description: Dropping no blocks gives no blocks.
behaviours: [drop-falls]
