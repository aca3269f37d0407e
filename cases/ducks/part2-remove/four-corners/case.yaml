description: A point on any of a block's four corners touches it.
behaviours: [remove-edges]
