description: A point on a block's top edge touches it.
behaviours: [remove-edges]
