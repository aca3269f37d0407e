description: A square covered by more than one line holds one ordinary stone.
behaviours: [many-lines]
