description: One shot at the handout's wall smashes two blocks, and the six above them come down.
behaviours: [play-in-flight]
