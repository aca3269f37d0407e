description: With no commands, the program prints the map once and stops.
behaviours: [end-of-input]
