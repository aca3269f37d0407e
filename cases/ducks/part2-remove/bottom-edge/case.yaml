description: A point on a block's bottom edge touches it.
behaviours: [remove-edges]
