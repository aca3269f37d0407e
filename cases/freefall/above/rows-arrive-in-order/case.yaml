description: Lines above the map arrive in order of height, each of them exactly once.
behaviours: [arrives]
