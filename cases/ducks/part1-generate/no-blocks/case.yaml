description: A wall of no blocks is the empty list.
behaviours: [wall-empty]
