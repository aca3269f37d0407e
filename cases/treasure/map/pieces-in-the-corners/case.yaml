description: The first and last cells of the map are inside the border, not part of it.
behaviours: [other-sizes, player-start, snake-start, item-cells]
