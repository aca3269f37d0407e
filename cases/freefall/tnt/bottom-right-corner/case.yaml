description: A blast in the bottom right corner does not wrap round to the other side of the map.
behaviours: [radius]
