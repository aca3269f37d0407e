description: Dropping no blocks gives no blocks.
