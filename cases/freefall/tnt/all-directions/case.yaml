description: A blast clears squares below and beside the TNT as well as above it.
behaviours: [radius]
