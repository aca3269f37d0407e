description: Lines longer than the map is wide are ignored.
behaviours: [far-outside]
