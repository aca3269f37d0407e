description: A long walk among pillars has free moves, blocked moves and keys that are no commands.
behaviours: [four-keys, stops-at-walls, other-keys]
