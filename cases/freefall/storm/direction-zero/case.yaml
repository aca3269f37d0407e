description: A storm with direction 0 changes nothing, and the next command works as usual.
behaviours: [storm-ignored]
