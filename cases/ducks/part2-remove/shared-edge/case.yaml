description: A point on the edge between two blocks removes both.
behaviours: [remove-several]
