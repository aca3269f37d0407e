description: Direction 3 slides blocks up and right until they meet the top, the side or another block.
behaviours: [blows, storm-top-right]
