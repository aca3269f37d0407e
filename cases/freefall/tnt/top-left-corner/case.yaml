description: A blast in the top left corner does not wrap round to the other side of the map.
behaviours: [radius]
