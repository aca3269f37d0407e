description: Extra spaces and tabs between the numbers make no difference.
behaviours: [position]
