description: The shot ends at the explosion, so a stone further up the column survives.
behaviours: [reach]
