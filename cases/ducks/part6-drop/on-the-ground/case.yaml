description: A block whose bottom edge is at 600 stays put.
behaviours: [drop-ground]
