description: Removing from no blocks gives no blocks.
behaviours: [remove-no-others]
