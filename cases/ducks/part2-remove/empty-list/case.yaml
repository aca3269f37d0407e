description: Removing from no blocks gives no blocks.
