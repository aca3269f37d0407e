description: Direction 3 moves the blocks of the bottom row too.
