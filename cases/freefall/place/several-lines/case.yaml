description: Four lines given in no special order all appear on the map.
behaviours: [many-lines]
