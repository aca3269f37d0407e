description: Blocks in the top and bottom rows cross the whole map, and a full row stays as it is.
behaviours: [storm-right]
