description: Lines very far outside the map are ignored, and the program does not crash.
behaviours: [far-outside]
