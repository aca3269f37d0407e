description: A block crosses the longest diagonal, while those in the other two corners cannot move.
behaviours: [storm-top-left]
