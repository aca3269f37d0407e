description: A point just inside any corner of a block removes it.
behaviours: [remove-inside]
