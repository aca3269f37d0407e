description: Lines that start in column 15 or further right are ignored.
behaviours: [far-outside]
