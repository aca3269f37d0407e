description: The flip is still available after a diagonal storm.
behaviours: [storm-top-left]
