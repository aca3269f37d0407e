description: Five shots clear a full column, three stones at a time from the bottom.
behaviours: [nearest-three]
