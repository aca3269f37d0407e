description: The flip is still available after the storm has been used.
behaviours: [storm-right]
