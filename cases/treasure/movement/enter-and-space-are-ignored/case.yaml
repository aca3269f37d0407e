description: Enter and the space bar are ignored like any other key.
behaviours: [other-keys]
