description: A single stone can be placed in each corner of the map.
behaviours: [last-column, other-edges]
