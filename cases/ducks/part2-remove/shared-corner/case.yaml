description: A point where four blocks meet removes all four.
behaviours: [remove-several]
