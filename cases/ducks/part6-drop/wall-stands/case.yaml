description: A wall that stands on the ground does not move.
behaviours: [drop-support]
