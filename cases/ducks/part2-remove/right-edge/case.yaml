description: A point on a block's right edge touches it.
behaviours: [remove-edges]
