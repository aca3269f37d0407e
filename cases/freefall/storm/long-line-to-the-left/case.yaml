description: Every block of a long line reaches the left edge, with no gaps.
behaviours: [storm-left]
