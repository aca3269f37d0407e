description: Direction 2 slides blocks up and left until they meet the top, the side or another block.
behaviours: [blows, storm-top-left]
