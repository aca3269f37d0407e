description: Direction 3 moves the blocks of the bottom row too.
behaviours: [storm-top-right]
