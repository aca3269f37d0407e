description: Fourteen shifts carry a line from the top row into the bottom row.
behaviours: [whole-map]
