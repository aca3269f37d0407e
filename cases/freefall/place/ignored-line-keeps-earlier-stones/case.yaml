description: An ignored line leaves the stones already in its row as they were.
behaviours: [past-right]
