description: Every block of a long line reaches the right edge, with no gaps.
behaviours: [storm-right]
