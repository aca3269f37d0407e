description: A shot does not destroy blocks that are still above the map.
behaviours: [out-of-reach]
