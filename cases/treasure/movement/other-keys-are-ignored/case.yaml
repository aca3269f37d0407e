description: Keys that are not commands change nothing, and the game goes on.
behaviours: [other-keys]
