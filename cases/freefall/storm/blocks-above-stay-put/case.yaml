description: A sideways storm does not move blocks that are still above the map.
behaviours: [storm-left]
