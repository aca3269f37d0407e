description: A point one pixel outside any edge does not touch the block.
hint: All four comparisons must hold at once.
