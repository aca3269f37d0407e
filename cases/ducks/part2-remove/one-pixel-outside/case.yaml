description: A point one pixel outside any edge does not touch the block.
behaviours: [remove-no-others]
