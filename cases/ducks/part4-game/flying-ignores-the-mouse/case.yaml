description: No mouse event affects a flying duck.
