description: Blocks that are one pixel clear of a lower block fall past it.
behaviours: [drop-freely]
