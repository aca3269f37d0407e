description: Direction 2 moves the blocks of the bottom row too.
behaviours: [storm-top-left]
