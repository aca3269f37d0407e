description: Direction 4 packs each row against the right edge with no gaps.
behaviours: [blows, storm-right]
