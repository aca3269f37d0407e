description: A point on a block's left edge touches it.
behaviours: [remove-edges]
