description: A flip does not move blocks that are still above the map.
behaviours: [out-of-reach]
