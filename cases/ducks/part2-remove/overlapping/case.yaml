description: A point inside two overlapping blocks removes both.
behaviours: [remove-several]
