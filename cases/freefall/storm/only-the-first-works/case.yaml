description: Only the first storm moves blocks; later ones just print the map again.
behaviours: [storm-once]
