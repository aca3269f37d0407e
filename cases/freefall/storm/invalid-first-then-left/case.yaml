description: An invalid storm uses the storm up, so a left storm after it does nothing.
behaviours: [storm-invalid]
