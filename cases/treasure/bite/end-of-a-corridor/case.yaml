description: A player who walks up a dead end towards the snake is bitten as soon as they are side by side.
behaviours: [attacks, straight-bite]
