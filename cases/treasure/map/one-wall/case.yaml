description: With a single wall, the second line of the file is `1`, which is not a cell.
behaviours: [other-sizes, wall-cells]
