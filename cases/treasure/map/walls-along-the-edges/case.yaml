description: Walls in the outermost cells are drawn as walls, with the border outside them.
behaviours: [other-sizes, wall-cells]
