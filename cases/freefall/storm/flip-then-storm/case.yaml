description: The storm is still available after the flip has been used.
behaviours: [storm-left]
